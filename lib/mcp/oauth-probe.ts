import {
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
} from '@modelcontextprotocol/client';
import type { GuardedHttp } from '@/lib/platform/http/client';
import { transportOf } from './transport-kind';

const PING = JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'ping' });

/** Whether a server that answered 401 publishes protected resource metadata (RFC 9728). Sends no credentials. */
export async function publishesOAuthMetadata(
  http: GuardedHttp,
  url: URL,
  timeoutMs: number,
): Promise<boolean> {
  const signal = AbortSignal.timeout(timeoutMs);
  const post = {
    method: 'POST',
    body: PING,
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
  };
  try {
    const challenge = await http.fetch(url, { signal, ...(transportOf(url) === 'sse' ? {} : post) });
    await challenge.body?.cancel();
    const named = extractWWWAuthenticateParams(challenge).resourceMetadataUrl;
    const resourceMetadataUrl = named?.hostname === url.hostname ? named : undefined;
    // The query is left off, because it often holds a key.
    await discoverOAuthProtectedResourceMetadata(
      url.origin + url.pathname,
      { resourceMetadataUrl },
      (to, init) => http.fetch(to, { ...init, signal }),
    );
    return true;
  } catch {
    return false;
  }
}
