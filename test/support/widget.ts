import { restClient, type RestClient } from './rest-client';

/** The REST API as the holder of a widget token calls it. */
export function widgetClient(
  origin: string,
  token: string,
  inboxId?: string,
  headers: object = {},
): RestClient {
  const inbox: Record<string, string> = inboxId ? { 'x-patchbay-inbox': inboxId } : {};
  return restClient(origin, null, { authorization: `Widget ${token}`, ...inbox, ...headers });
}

/** Asks for an anonymous visitor's token, as the widget's page does. */
export async function admitVisitor(origin: string, inboxId: string, headers: Record<string, string> = {}) {
  const response = await fetch(`${origin}/widget/${inboxId}/visitors`, { method: 'POST', headers });
  const body: any = await response.json();
  return { status: response.status, headers: response.headers, body, token: body.widgetToken as string };
}

/** A call from the widget's page, for `host.handleRpc`. */
export function widgetRpc(name: string, token: string, input: object): Request {
  return new Request(`http://localhost/api/rpc/${name.replaceAll('.', '/')}`, {
    method: 'POST',
    headers: { authorization: `Widget ${token}`, 'x-csrf-token': 'orpc', 'content-type': 'application/json' },
    body: JSON.stringify({ json: input }),
  });
}
