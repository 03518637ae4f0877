import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { LINK_PREFIX, readLink } from '@/lib/features/attachments/links';
import { downloadLinked } from '@/lib/features/attachments/manage';
import { finishUpload } from '@/lib/features/attachments/upload';
import type { Runtime } from '@/lib/features/runtime';
import { errorForGuest } from '@/lib/features/widget/plain-errors';
import { PatchbayError } from '@/lib/platform/errors';
import { secondsToWait } from '@/lib/platform/rate-limits';
import { sendJson } from './rest';
import { bytesOf } from './upload-body';

const PURPOSES = new Map<string | undefined, 'download' | 'upload'>([
  ['GET', 'download'],
  ['HEAD', 'download'],
  ['PUT', 'upload'],
]);

/** For each file, since a link may be passed on to anyone. */
const DOWNLOADS = { points: 60, duration: 60 };

function tooManyDownloads(refusal: unknown): never {
  const retryAfterSeconds = secondsToWait(refusal);
  const message = `A file can be fetched ${DOWNLOADS.points} times a minute. Try again in ${retryAfterSeconds} s.`;
  throw new PatchbayError('TOO_MANY_REQUESTS', message, { retryAfterSeconds });
}

async function answer(runtime: Runtime, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const purpose = PURPOSES.get(request.method);
  const id = purpose && readLink(runtime, purpose, request.url?.slice(LINK_PREFIX.length) ?? '');
  if (!id)
    throw new PatchbayError('FORBIDDEN', 'This link has expired or is not valid. Links last 10 minutes.');
  if (purpose === 'upload') return sendJson(response, 201, await finishUpload(runtime, id, bytesOf(request)));

  await runtime.coordination.limits('downloads', DOWNLOADS).consume(id).catch(tooManyDownloads);
  const { headers, body } = await downloadLinked(runtime, id);
  response.writeHead(200, headers);
  if (request.method === 'GET') return pipeline(body, response);
  body.destroy();
  response.end();
}

/** Signed links. The link is all that counts, so its holder is told no more than a stranger in the widget. */
export function answerFileLink(
  runtime: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  return answer(runtime, request, response).catch((error: unknown) => Promise.reject(errorForGuest(error)));
}
