import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { LINK_PREFIX, readLink } from '@/lib/features/attachments/links';
import { downloadLinked } from '@/lib/features/attachments/manage';
import { finishUpload } from '@/lib/features/attachments/upload';
import type { Runtime } from '@/lib/features/runtime';
import { errorForGuest } from '@/lib/features/widget/plain-errors';
import { PatchbayError } from '@/lib/platform/errors';
import { sendJson } from './rest';
import { bytesOf } from './upload-body';

const PURPOSES = new Map<string | undefined, 'download' | 'upload'>([
  ['GET', 'download'],
  ['HEAD', 'download'],
  ['PUT', 'upload'],
]);

async function answer(runtime: Runtime, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const purpose = PURPOSES.get(request.method);
  const id = purpose && readLink(runtime, purpose, request.url?.slice(LINK_PREFIX.length) ?? '');
  if (!id)
    throw new PatchbayError('FORBIDDEN', 'This link has expired or is not valid. Links last 10 minutes.');
  if (purpose === 'upload') return sendJson(response, 201, await finishUpload(runtime, id, bytesOf(request)));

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
