import { extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import { transportOf } from '@/lib/mcp/transport-kind';
import { VERSION } from '@/lib/platform/package';
import { networkFailure, throwIfBusy } from './failure';
import type { Wire } from './wire';

/** What a server's `WWW-Authenticate` says. */
export interface Challenge {
  resourceMetadataUrl?: URL;
  scope?: string;
}

export interface ProtectedServer {
  url: URL;
  /** Sent to the MCP URL alone. An `Authorization` among them is left out. */
  headers?: Readonly<Record<string, string>>;
}

const PROTOCOL_VERSION = '2025-11-25';
const INITIALIZE = {
  id: 1,
  method: 'initialize',
  params: {
    protocolVersion: PROTOCOL_VERSION,
    capabilities: {},
    clientInfo: { name: 'patchbay', version: VERSION },
  },
};
const UP_TO_LISTING = [INITIALIZE, { method: 'notifications/initialized' }, { id: 2, method: 'tools/list' }];
// No server has this tool, so nothing can run.
const CALL = { id: 3, method: 'tools/call', params: { name: 'patchbay_authorization_probe', arguments: {} } };

/** Talks to the server without a token until it refuses. Null when it never does. */
export async function provokeChallenge(
  { http, signal }: Wire,
  { url, headers: given }: ProtectedServer,
  upTo: 'listing' | 'call',
): Promise<Challenge | null> {
  const headers = new Headers(given);
  headers.delete('authorization');
  headers.set('accept', 'application/json, text/event-stream');

  async function send(method: string, message?: object): Promise<Response> {
    const body = message && JSON.stringify({ jsonrpc: '2.0', ...message });
    const response = await http.fetch(url, { method, headers, body, signal });
    await response.body?.cancel();
    throwIfBusy(response.status, url.origin);
    return response;
  }

  try {
    if (transportOf(url) === 'sse') return challengeIn(await send('GET'));
    headers.set('content-type', 'application/json');
    for (const message of upTo === 'call' ? [...UP_TO_LISTING, CALL] : UP_TO_LISTING) {
      const response = await send('POST', message);
      const challenge = challengeIn(response);
      if (challenge) return challenge;
      const session = response.headers.get('mcp-session-id');
      if (session) headers.set('mcp-session-id', session);
    }
    return null;
  } catch (error) {
    throw networkFailure(error, url.origin);
  } finally {
    if (headers.has('mcp-session-id')) void send('DELETE').catch(() => {});
  }
}

function challengeIn(response: Response): Challenge | null {
  const header = response.headers.get('www-authenticate') ?? '';
  if (response.status !== 401 && !(response.status === 403 && header)) return null;
  // The SDK reads a header only when Bearer is its first scheme.
  const bearer = /(?:^|,)\s*(bearer\s.*)/i.exec(header)?.[1] ?? '';
  return extractWWWAuthenticateParams(new Response(null, { headers: { 'www-authenticate': bearer } }));
}
