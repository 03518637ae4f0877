import { once } from 'node:events';
import {
  request as send,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import { pipeline } from 'node:stream/promises';
import type { Runtime } from '@/lib/features/runtime';
import { EXAMPLE_SIGN_IN_PATH, EXAMPLE_URLS } from '@/lib/features/tools/example-server';

const FORM_TYPE = 'application/x-www-form-urlencoded';
// Cookies and credentials pass in neither direction.
const REQUEST_HEADERS = ['content-length', 'origin'];
const RESPONSE_HEADERS = [
  'cache-control',
  'content-security-policy',
  'content-type',
  'location',
  'referrer-policy',
  'x-content-type-options',
];

/** Passes a browser on to the example's sign-in page, and to no other part of the example. */
export async function answerExamplePage(
  runtime: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { method, headers } = request;
  const { pathname, search } = new URL(request.url ?? '/', runtime.publicUrl);
  const isForm = method === 'POST' && 'content-length' in headers;
  if (pathname !== EXAMPLE_SIGN_IN_PATH || (method !== 'GET' && !isForm)) {
    return void response.writeHead(404, { 'content-type': 'text/plain' }).end('There is no such page.');
  }

  const forwarded = send({
    host: '127.0.0.1',
    port: await runtime.example.portOf('oauth'),
    agent: false,
    method,
    path: `/authorize${search}`,
    headers: { ...only(REQUEST_HEADERS, headers), host: EXAMPLE_URLS.oauth.host, 'content-type': FORM_TYPE },
  });
  // The example may answer and hang up before a long body has all been sent.
  request.pipe(forwarded).on('error', () => {});
  response.once('close', () => forwarded.destroy());
  const [answer] = (await once(forwarded, 'response')) as [IncomingMessage];
  await pipeline(
    answer,
    response.writeHead(answer.statusCode ?? 502, only(RESPONSE_HEADERS, answer.headers)),
  );
}

function only(names: string[], headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => names.includes(name)));
}
