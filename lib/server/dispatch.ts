import type { IncomingMessage, ServerResponse } from 'node:http';
import { ANCESTORS_HEADER } from '@/lib/api/console-host';
import { toApiError } from '@/lib/api/errors';
import { answerFileLink } from '@/lib/api/file-routes';
import { answerOAuthRoute } from '@/lib/api/oauth-routes';
import { bodyTooLarge, isUpload } from '@/lib/api/request-body';
import { REST_PREFIX, sendError, type RestApi } from '@/lib/api/rest';
import { MAX_UPLOAD_BODY_BYTES } from '@/lib/api/upload-body';
import { answerWidgetRoute } from '@/lib/api/widget-routes';
import { LINK_PREFIX } from '@/lib/features/attachments/links';
import { uploadTooLarge } from '@/lib/features/attachments/upload';
import type { Runtime } from '@/lib/features/runtime';
import { GATEWAY_PREFIX, type Gateway } from '@/lib/gateway/gateway';
import { LIMITS } from '@/lib/platform/limits';
import { CLIENT_ADDRESS_HEADER, clientAddress } from './client-address';
import { answerExamplePage } from './example-pages';
import { answerMetrics } from './metrics-route';
import { protect, protectPage } from './security-headers';

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const LENGTH_REQUIRED = {
  status: 411,
  code: 'LENGTH_REQUIRED',
  message: 'Send the body with a Content-Length.',
};

/** Machine traffic is answered here, at a fraction of the cost of a Next.js route. The rest is the console's. */
export function dispatcher(
  runtime: Runtime,
  rest: RestApi,
  consoleHandler: Promise<Handler>,
  gateway: Gateway,
): Handler {
  const route: Handler = async (request, response) => {
    const { url = '/', headers } = request;
    const isForGateway = url.startsWith(GATEWAY_PREFIX);
    // What no browser can be led to send is spared the cost of headers for browsers.
    if (!isForGateway || request.method !== 'POST' || !headers.authorization) protect(runtime, response);
    if (isForGateway) return gateway.handle(request, response);
    const isFileLink = url.startsWith(LINK_PREFIX);
    const mayBeFile = isFileLink || isUpload(request);
    if (Number(headers['content-length']) > (mayBeFile ? MAX_UPLOAD_BODY_BYTES : LIMITS.requestBytes))
      return sendError(response, mayBeFile ? uploadTooLarge() : bodyTooLarge());
    if (isFileLink) return answerFileLink(runtime, request, response);
    const address = clientAddress(
      request.socket.remoteAddress ?? '',
      headers['x-forwarded-for']?.toString(),
      runtime.settings,
    );
    if (url.startsWith(`${REST_PREFIX}/`)) return rest.handle(request, response, address);

    if (url.startsWith('/example/')) return answerExamplePage(runtime, request, response);
    headers[CLIENT_ADDRESS_HEADER] = address;
    delete headers[ANCESTORS_HEADER];
    if (
      /^\/(widget\/|js\/embed\.min\.js)/.test(url) &&
      (await answerWidgetRoute(runtime, request, response, address))
    )
      return;
    if (/^(\/api\/mcp)?\/oauth\//.test(url) && (await answerOAuthRoute(runtime, request, response))) return;

    if (/^\/metrics\/?(\?|$)/.test(url)) return answerMetrics(runtime, request, response);

    const handleInConsole = await consoleHandler;
    // Next.js reads a body whole, so its size must be known beforehand.
    if (headers['transfer-encoding']) return sendError(response, LENGTH_REQUIRED);
    protectPage(runtime, request, response);
    return handleInConsole(request, response);
  };

  return (request, response) =>
    route(request, response).catch((error: unknown) => {
      if (response.headersSent || response.destroyed) return void response.destroy();
      request.resume();
      sendError(response, toApiError(error, runtime.log));
    });
}
