import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { StandardOpenAPIHandler } from '@orpc/openapi/standard';
import { toAbortSignal, toEventStream } from '@orpc/standard-server-node';
import { experimental_ZodSmartCoercionPlugin as SmartCoercion } from '@orpc/zod/zod4';
import type { Runtime } from '@/lib/features/runtime';
import { guestOf } from '@/lib/features/widget/guests';
import { PatchbayError } from '@/lib/platform/errors';
import { restoreIntegers, stringifyExact } from '@/lib/platform/exact-json';
import { beforeSending } from '@/lib/platform/outage';
import { generateOpenApi } from './openapi';
import { anonymous, isStream } from './operation';
import { readBody, withQuery } from './request-body';
import { router } from './router';

export const REST_PREFIX = '/api/v1';

const COMMON_HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };

const NAMES_A_PERSON = ['contactId', 'sourceId'];

interface ApiError {
  status: number;
  code: string;
  message: string;
  data?: unknown;
}

const errorBody = ({ code, message, data }: ApiError): object => ({ code, message, data });

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  if (status === 204) return void response.writeHead(status, COMMON_HEADERS).end();
  const retryAfter =
    status === 429 && (body as { data?: { retryAfterSeconds?: number } }).data?.retryAfterSeconds;
  if (retryAfter) response.setHeader('retry-after', retryAfter);
  if (status === 401) response.setHeader('www-authenticate', 'Bearer');
  const text = stringifyExact(body);
  const content = { 'content-type': 'application/json', 'content-length': Buffer.byteLength(text) };
  response.writeHead(status, { ...COMMON_HEADERS, ...content }).end(text);
}

export function sendError(response: ServerResponse, error: ApiError): void {
  sendJson(response, error.status, errorBody(error));
}

/** Every operation over HTTP, for holders of an API key or a widget token. Cookies count for nothing here. */
export class RestApi {
  readonly #runtime: Runtime;
  readonly #handler = new StandardOpenAPIHandler(router, {
    plugins: [new SmartCoercion()],
    customErrorResponseBodyEncoder: errorBody,
  });
  #document: Promise<object> | undefined;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  readonly openApiDocument = (): Promise<object> =>
    (this.#document ??= generateOpenApi(this.#runtime.publicUrl + REST_PREFIX));

  async handle(request: IncomingMessage, response: ServerResponse, address: string): Promise<void> {
    const runtime = this.#runtime;
    const { method = 'GET', headers } = request;
    const url = new URL(this.#runtime.publicUrl + request.url);
    if (url.pathname.endsWith('/')) url.pathname = url.pathname.slice(0, -1);
    if (method === 'GET' && url.pathname === `${REST_PREFIX}/openapi.json`) {
      return sendJson(response, 200, await this.openApiDocument());
    }

    const actor =
      (await runtime.keyHolders.find(headers.authorization).catch(beforeSending)) ??
      (await guestOf(runtime, (name) => headers[name]?.toString(), address));
    if (!actor) throw anonymous();
    const body = method === 'GET' ? undefined : withQuery(await readBody(request), url.searchParams);
    // A filter that a form left blank is no filter. A blank person is a mistake, and must not mean everyone.
    for (const [name, value] of Array.from(url.searchParams)) {
      if (value === '' && !NAMES_A_PERSON.includes(name)) url.searchParams.delete(name);
    }

    const { response: answer } = await this.#handler.handle(
      { method, url, headers, body: async () => body, signal: toAbortSignal(response) },
      { prefix: REST_PREFIX, context: { runtime, actor, requestUrl: url } },
    );
    if (!answer) {
      throw new PatchbayError(
        'NOT_FOUND',
        `There is no ${method} ${url.pathname}. ${REST_PREFIX}/openapi.json lists what there is.`,
      );
    }
    if (!isStream(answer.body) && !(answer.body instanceof ReadableStream))
      return sendJson(response, answer.status, answer.body);
    const sent = { ...COMMON_HEADERS, 'x-accel-buffering': 'no', ...answer.headers };
    response.writeHead(answer.status, { 'content-type': 'text/event-stream', ...sent }).flushHeaders();
    await pipeline(
      isStream(answer.body) ? exactEvents(answer.body) : (answer.body as AsyncIterable<Uint8Array>),
      response,
    );
  }
}

async function* exactEvents(events: AsyncIterator<unknown>): AsyncGenerator<string> {
  // Each chunk is one whole event.
  for await (const event of toEventStream(events, {})) yield restoreIntegers(String(event));
}
