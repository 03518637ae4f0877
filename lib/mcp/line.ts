import { extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import { USER_AGENT, type GuardedHttp } from '@/lib/platform/http/client';
import type { Exchange, OutboundRequest } from '@/lib/platform/http/exchange';
import { closedEarly, McpFailure } from './failure';
import type { Endpoint } from './transport';
import type { Bearer } from './types';

/** A request through all its tries, so that it can be ended at any point. */
export class Errand {
  exchange: Exchange | undefined;
  isAbandoned = false;

  abandon(): void {
    this.isAbandoned = true;
    this.exchange?.abort();
  }
}

/** Sends HTTP requests to one server as one identity. */
export class Line {
  readonly url: URL;
  readonly origin: string;
  /** What every request carries, but for the token. */
  readonly headers: Readonly<Record<string, string>>;
  readonly #http: GuardedHttp;
  readonly #bearer: Bearer | undefined;

  constructor(http: GuardedHttp, { url, headers, bearer }: Endpoint) {
    this.url = url;
    this.origin = url.origin;
    this.headers = { 'user-agent': USER_AGENT, ...Object.fromEntries(new Headers(headers)) };
    this.#http = http;
    this.#bearer = bearer;
  }

  /** For a request that may fail unnoticed, such as a goodbye. It never causes a refresh. */
  sendAside(request: OutboundRequest, errand: Errand): Promise<Exchange> {
    return this.#sendWith(this.#bearer?.lastToken, request, errand);
  }

  async send(request: OutboundRequest, errand: Errand): Promise<Exchange> {
    const bearer = this.#bearer;
    const reply = await (bearer
      ? this.#authorized(bearer, request, errand)
      : this.sendAside(request, errand));
    if (reply.status !== 403) return reply;
    const headers = { 'www-authenticate': reply.header('www-authenticate') ?? '' };
    const challenge = extractWWWAuthenticateParams(new Response(null, { headers }));
    if (challenge.error !== 'insufficient_scope') return reply;

    reply.abort();
    await bearer?.wantScope(challenge.scope);
    const message = `${this.origin} asks for more access than was granted. Connect again to grant it.`;
    throw new McpFailure('unauthorized', message, {
      mayHaveRun: false,
      status: 403,
      wantsScope: true,
      quote: challenge.scope,
    });
  }

  /** After a 401 it refreshes once and sends once more, never in a loop. */
  async #authorized(bearer: Bearer, request: OutboundRequest, errand: Errand): Promise<Exchange> {
    let token = await bearer.token();
    let first = await this.#sendWith(token, request, errand);
    // Another request renewed the token while this one was on its way, so the refusal says nothing of the grant.
    if (first.status === 401 && token !== bearer.lastToken) {
      token = await bearer.token();
      first = await this.#sendWith(token, request, errand);
    }
    if (first.status !== 401) return first;
    const renewed = await bearer.renew(token);
    const last = renewed ? await this.#sendWith(renewed, request, errand) : first;
    if (last.status === 401) await bearer.giveUp(renewed ?? token);
    return last;
  }

  async #sendWith(token: string | undefined, request: OutboundRequest, errand: Errand): Promise<Exchange> {
    if (errand.isAbandoned) throw closedEarly(this.origin).beforeSending();
    errand.exchange?.abort();
    const exchange = (errand.exchange = this.#http.open(
      token ? { ...request, headers: { ...request.headers, authorization: `Bearer ${token}` } } : request,
    ));
    await exchange.answered;
    return exchange;
  }
}
