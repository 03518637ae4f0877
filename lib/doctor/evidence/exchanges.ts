import { textOf, type Wire } from '@/lib/oauth/wire';
import { messageOf } from '@/lib/platform/errors';
import type { GuardedHttp } from '@/lib/platform/http/client';
import type { Exchange } from '../schemas';

/** A way out for OAuth discovery that writes down each different request with its reply. */
export function recording(http: GuardedHttp): { http: Wire['http']; exchanges: Map<string, Exchange> } {
  const exchanges = new Map<string, Exchange>();
  const documents = new Map<string, { status: number; text: string }>();

  const send: Wire['http']['fetch'] = async (to, init = {}) => {
    const { method = 'GET', body } = init;
    if (method === 'DELETE') return http.fetch(to, init);
    // The query is left off, because it often holds a key.
    const { origin, pathname } = new URL(to instanceof Request ? to.url : to);
    const asked = typeof body === 'string' ? (JSON.parse(body) as { method: string }).method : null;
    const request = { method, url: origin + pathname, asked };
    const key = JSON.stringify(request);
    // The steps are taken once apart and once by `discover`, and both must see the same documents.
    const known = documents.get(key);
    if (known) return new Response(known.text, known);

    try {
      const response = await http.fetch(to, init);
      const { status, headers } = response;
      const challenge = headers.get('www-authenticate');
      const isDocument = status === 200 && new Headers(init.headers).get('accept') === 'application/json';
      const text = isDocument ? await textOf(response) : null;
      exchanges.set(key, {
        ...request,
        status,
        reply: text ?? (challenge && `WWW-Authenticate: ${challenge}`),
      });
      if (text === null) return response;
      documents.set(key, { status, text });
      return new Response(text, { status });
    } catch (error) {
      exchanges.set(key, { ...request, status: null, reply: messageOf(error) });
      throw error;
    }
  };
  return { http: { fetch: send, resolve: (url) => http.resolve(url) }, exchanges };
}
