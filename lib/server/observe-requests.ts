import type { IncomingMessage, ServerResponse } from 'node:http';
import { finished } from 'node:stream/promises';
import type { Runtime } from '@/lib/features/runtime';
import type { Tracer } from '@/lib/platform/monitoring/tracer';

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** All that is recorded of an address, since its path may be a signed link and its query may hold a code. */
const ROUTES = [
  '/mcp/*',
  '/api/v1/*',
  '/api/rpc/*',
  '/api/auth/*',
  '/api/mcp/oauth/*',
  '/oauth/*',
  '/files/*',
  '/widget/*',
  '/_next/*',
  '/healthz',
  '/metrics',
].map((route) => ({ route, prefix: route.replace('*', '') }));
const PAGES = '/*';
const UNTRACED = new Set(['/_next/*', '/healthz', '/metrics']);
/** As nginx calls a request whose client left before its answer. */
const CLIENT_LEFT = 499;

const statusOf = (response: ServerResponse): number =>
  response.headersSent ? response.statusCode : CLIENT_LEFT;

/** Counts every request, and traces it when traces are on. */
export function observeRequests({ metrics, tracer }: Runtime, handle: Handler): Handler {
  return (request, response) => {
    const route = ROUTES.find(({ prefix }) => request.url?.startsWith(prefix))?.route ?? PAGES;
    const startedAt = performance.now();
    response.on('close', () => {
      metrics.requests.inc({ route, code: statusOf(response) });
      metrics.requestSeconds.observe({ route }, (performance.now() - startedAt) / 1000);
    });
    if (!tracer || UNTRACED.has(route)) return handle(request, response);
    return inHttpSpan(tracer, route, handle)(request, response);
  };
}

/** https://opentelemetry.io/docs/specs/semconv/http/http-spans/ */
function inHttpSpan(tracer: Tracer, route: string, handle: Handler): Handler {
  return (request, response) => {
    const { method = 'GET', headers, httpVersion } = request;
    const attributes = {
      'http.request.method': method,
      'http.route': route,
      'url.scheme': 'http',
      'network.protocol.version': httpVersion,
    };
    const opening = { name: `${method} ${route}`, kind: 'SERVER', attributes, carrier: headers } as const;
    return tracer.inSpan(opening, async (span) => {
      await handle(request, response);
      await finished(response).catch(() => {});
      const status = statusOf(response);
      span.setAttribute('http.response.status_code', status);
      if (status >= 500) tracer.fail(span, String(status));
    });
  };
}
