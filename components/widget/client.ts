import { createORPCClient } from '@orpc/client';
import { RPCLink } from '@orpc/client/fetch';
import { SimpleCsrfProtectionLinkPlugin } from '@orpc/client/plugins';
import type { ApiClient } from '@/lib/api/router';
import { isApiError } from '@/lib/console/errors';
import type { Pass } from './pass';

export type Closure = 'inbox_off' | 'anonymous_off' | 'session_ended';

/** The operations, called with a widget token and no cookie. `onClosed` hears when no request can succeed. */
export function widgetClient(inboxId: string, pass: Pass, onClosed: (closure: Closure) => void): ApiClient {
  async function send(request: Request, token: string): Promise<Response> {
    const attempt = request.clone();
    attempt.headers.set('authorization', `Widget ${token}`);
    return fetch(attempt, { credentials: 'omit' });
  }

  return createORPCClient(
    new RPCLink({
      url: () => `${location.origin}/api/rpc`,
      headers: { 'x-patchbay-inbox': inboxId },
      plugins: [new SimpleCsrfProtectionLinkPlugin()],
      async fetch(request) {
        const token = await pass.current();
        const response = await send(request, token);
        if (response.status !== 401) return response;
        // The token is checked before anything is done, so the request is safe to send again.
        await pass.renew(token, ((await response.json()) as { json: { message: string } }).json.message);
        return send(request, await pass.current());
      },
      interceptors: [
        (call) =>
          call.next().catch((error: unknown) => {
            const refusal = isApiError(error) && error.data?.['refusal'];
            if (refusal)
              onClosed(refusal === 'inbox_off' || refusal === 'anonymous_off' ? refusal : 'session_ended');
            throw error;
          }),
      ],
    }),
  );
}
