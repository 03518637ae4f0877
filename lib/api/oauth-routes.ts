import type { IncomingMessage, ServerResponse } from 'node:http';
import { getToken } from 'next-auth/jwt';
import { finishAuthorization } from '@/lib/features/grants/callback';
import {
  CALLBACK_PATHS,
  callbackUrls,
  CLIENT_METADATA_PATH,
  clientMetadataUrl,
} from '@/lib/features/grants/callback-urls';
import { outcomeHeader } from '@/lib/features/grants/host';
import type { CallbackOutcome, CallbackProblem } from '@/lib/features/grants/schemas';
import type { Runtime } from '@/lib/features/runtime';
import { clientMetadata } from '@/lib/oauth/client';
import { WIDGET_LOCALES_HEADER } from './console-host';
import { sendError, sendJson } from './rest';

const SESSION_COOKIE = 'patchbay.session';

const PROBLEMS: Record<CallbackProblem, [status: number, code: string, message: string]> = {
  unknown: [400, 'LINK_EXPIRED', 'This link has expired or is not valid. Start again for a new one.'],
  expired: [400, 'LINK_EXPIRED', 'This link has expired. Start again for a new one.'],
  used: [400, 'LINK_USED', 'This link was already used. Start again for a new one.'],
  denied: [400, 'ACCESS_DENIED', 'Access was denied, so nothing was connected.'],
  wrong_issuer: [
    400,
    'WRONG_ISSUER',
    'The answer did not come from the expected issuer, so nothing was connected.',
  ],
  not_starter: [403, 'FORBIDDEN', 'This link works only in the browser of the member who started it.'],
  changed: [409, 'CONFLICT', 'The tool was changed or disconnected since this link was made. Start again.'],
  failed: [400, 'AUTHORIZATION_FAILED', 'Nothing was connected.'],
};

const withoutFinalSlash = (path: string): string => path.replace(/\/$/, '');

/**
 * Answers the client ID metadata document, and does the work of both callbacks. False leaves the request to
 * the console, which for a callback has only to draw its outcome.
 */
export async function answerOAuthRoute(
  runtime: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<boolean> {
  const { pathname, searchParams } = new URL(runtime.publicUrl + request.url);
  const path = withoutFinalSlash(pathname);
  if (path === CLIENT_METADATA_PATH) {
    const clientId = clientMetadataUrl(runtime) ?? runtime.publicUrl + CLIENT_METADATA_PATH;
    sendJson(response, 200, {
      client_id: clientId,
      ...clientMetadata(Object.values(callbackUrls(runtime.publicUrl))),
    });
    return true;
  }
  if (!Object.values(CALLBACK_PATHS).map(withoutFinalSlash).includes(path)) return false;

  response.setHeader('cache-control', 'no-store').setHeader('referrer-policy', 'no-referrer');
  const idleStatus = statusWithoutWork(request);
  if (idleStatus) {
    response.writeHead(idleStatus, { allow: 'GET, HEAD' }).end();
    return true;
  }

  const { outcome, locale } = await finishAuthorization(
    runtime,
    searchParams,
    await sessionIdOf(runtime, request),
  );
  const { accept = '' } = request.headers;
  if (/application\/json/i.test(accept) && !/text\/html/i.test(accept)) {
    sendOutcome(response, outcome);
    return true;
  }
  if (outcome.kind === 'problem') response.statusCode = PROBLEMS[outcome.problem][0];
  request.url = CALLBACK_PATHS.member;
  if (locale) request.headers[WIDGET_LOCALES_HEADER] = locale;
  Object.assign(request.headers, outcomeHeader(runtime.keyring, outcome));
  return false;
}

/** Link checkers and speculative loads must not use up the state. A browser asks again after a failed prefetch. */
function statusWithoutWork({ method, headers }: IncomingMessage): number | undefined {
  if (method !== 'GET') return method === 'HEAD' ? 200 : 405;
  const purposes = [headers['sec-purpose'], headers['purpose'], headers['x-purpose'], headers['x-moz']];
  return /prefetch|preview/i.test(purposes.join()) || headers['rsc'] || headers['next-router-prefetch']
    ? 503
    : undefined;
}

async function sessionIdOf(
  { keyring }: Runtime,
  { headers: { cookie = '' } }: IncomingMessage,
): Promise<string | undefined> {
  return (
    await getToken({
      req: { headers: { cookie } },
      cookieName: SESSION_COOKIE,
      secret: keyring.sessionSecret,
    })
  )?.sub;
}

function sendOutcome(response: ServerResponse, outcome: CallbackOutcome): void {
  if (outcome.kind === 'connected') return sendJson(response, 200, { connected: true });
  if (outcome.kind !== 'problem') return sendJson(response, 200, { code: outcome.code });
  const [status, code, message] = PROBLEMS[outcome.problem];
  sendError(response, { status, code, message: [message, outcome.detail].filter(Boolean).join(' ') });
}
