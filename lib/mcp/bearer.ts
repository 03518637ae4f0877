import { extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import type { Fetch } from '@/lib/platform/http/client';
import { McpFailure } from './failure';
import type { Bearer } from './types';

export interface BearerOptions {
  origin: string;
  bearer: Bearer | undefined;
  /** False for a request that may fail unnoticed, such as a goodbye. It never causes a refresh. */
  isEssential: (init: RequestInit | undefined) => boolean;
}

/** Adds the current token to each request. After a 401 it refreshes once and sends once more, never in a loop. */
export function withBearer(send: Fetch, { origin, bearer, isEssential }: BearerOptions): Fetch {
  function sendWith(
    token: string,
    url: Parameters<Fetch>[0],
    init: RequestInit | undefined,
  ): Promise<Response> {
    const headers = new Headers(init?.headers);
    headers.set('authorization', `Bearer ${token}`);
    return send(url, { ...init, headers });
  }

  async function authorized(
    holder: Bearer,
    url: Parameters<Fetch>[0],
    init: RequestInit | undefined,
  ): Promise<Response> {
    let token = await holder.token();
    let first = await sendWith(token, url, init);
    // Another request renewed the token while this one was on its way, so the refusal says nothing of the grant.
    if (first.status === 401 && token !== holder.lastToken) {
      await first.body?.cancel();
      token = await holder.token();
      first = await sendWith(token, url, init);
    }
    if (first.status !== 401) return first;
    const renewed = await holder.renew(token).catch(async (error: unknown) => {
      await first.body?.cancel();
      throw error;
    });
    if (renewed) await first.body?.cancel();
    const last = renewed ? await sendWith(renewed, url, init) : first;
    if (last.status === 401) await holder.giveUp(renewed ?? token);
    return last;
  }

  return async (url, init) => {
    if (!isEssential(init)) return bearer ? sendWith(bearer.lastToken, url, init) : send(url, init);
    const response = await (bearer ? authorized(bearer, url, init) : send(url, init));
    const challenge = response.status === 403 ? extractWWWAuthenticateParams(response) : undefined;
    if (challenge?.error !== 'insufficient_scope') return response;

    await response.body?.cancel();
    await bearer?.wantScope(challenge.scope);
    const message = `${origin} asks for more access than was granted. Connect again to grant it.`;
    throw new McpFailure('unauthorized', message, {
      mayHaveRun: false,
      status: 403,
      wantsScope: true,
      quote: challenge.scope,
    });
  };
}
