import type { IncomingMessage, ServerResponse } from 'node:http';
import { bodyTooLarge } from '@/lib/api/request-body';
import { REST_PREFIX, sendError, sendJson, type RestApi } from '@/lib/api/rest';
import type { Runtime } from '@/lib/features/runtime';
import { LIMITS } from '@/lib/platform/limits';
import { CLIENT_ADDRESS_HEADER, clientAddress } from './client-address';

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const LENGTH_REQUIRED = {
  status: 411,
  code: 'LENGTH_REQUIRED',
  message: 'Send the body with a Content-Length.',
};

/** Machine traffic is answered here, at a fraction of the cost of a Next.js route. The rest is the console's. */
export function dispatcher(runtime: Runtime, rest: RestApi, consoleHandler: Promise<Handler>): Handler {
  return async (request, response) => {
    const { url = '/', headers } = request;
    if (Number(headers['content-length']) > LIMITS.requestBytes) return sendError(response, bodyTooLarge());
    if (url.startsWith(`${REST_PREFIX}/`)) return rest.handle(request, response);

    const handleInConsole = await consoleHandler;
    if (/^\/healthz\/?(\?|$)/.test(url)) {
      await runtime.db.instanceValue.count();
      return sendJson(response, 200, { status: 'ok' });
    }
    // Next.js reads a body whole, so its size must be known beforehand.
    if (headers['transfer-encoding']) return sendError(response, LENGTH_REQUIRED);
    headers[CLIENT_ADDRESS_HEADER] = clientAddress(
      request.socket.remoteAddress ?? '',
      headers['x-forwarded-for']?.toString(),
      runtime.settings.PATCHBAY_TRUSTED_PROXIES,
    );
    return handleInConsole(request, response);
  };
}
