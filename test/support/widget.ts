import { restClient, type RestClient } from './rest-client';

/** The REST API as the holder of a widget token calls it. */
export function widgetClient(origin: string, token: string, inboxId?: string): RestClient {
  const inbox: Record<string, string> = inboxId ? { 'x-patchbay-inbox': inboxId } : {};
  return restClient(origin, null, { authorization: `Widget ${token}`, ...inbox });
}
