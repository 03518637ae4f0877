import { createRouterClient } from '@orpc/server';
import { RPCHandler } from '@orpc/server/fetch';
import { SimpleCsrfProtectionHandlerPlugin } from '@orpc/server/plugins';
import type { ConsoleHost } from '@/lib/api/console-host';
import { invalidInput, toApiError } from '@/lib/api/errors';
import type { RequestContext } from '@/lib/api/operation';
import type { RestApi } from '@/lib/api/rest';
import { router } from '@/lib/api/router';
import { grantHost } from '@/lib/features/grants/host';
import { accountHost } from '@/lib/features/members/host';
import { setupSchema } from '@/lib/features/members/schemas';
import { actorOfSession, SESSION_SECONDS, signIn, signOut } from '@/lib/features/members/sessions';
import { completeSetup, setupState } from '@/lib/features/members/setup';
import type { Runtime } from '@/lib/features/runtime';
import { guestOf } from '@/lib/features/widget/guests';
import { publicInbox } from '@/lib/features/widget/public-inbox';
import { CLIENT_ADDRESS_HEADER } from './client-address';

// Without `no-transform`, Next.js would compress a stream of events, and so hold them back.
const STREAM_HEADERS = { 'cache-control': 'no-store, no-transform', 'x-accel-buffering': 'no' };

const addressOf = (headers: Headers): string => headers.get(CLIENT_ADDRESS_HEADER) ?? '';

async function addRetryAfter(response: Response): Promise<void> {
  const { json } = (await response.clone().json()) as { json: { data?: { retryAfterSeconds?: number } } };
  if (json.data?.retryAfterSeconds) response.headers.set('retry-after', String(json.data.retryAfterSeconds));
}

export function createConsoleHost(runtime: Runtime, rest: RestApi): ConsoleHost {
  const rpc = new RPCHandler<RequestContext>(router, {
    // The plugin demands a custom header, which no other origin can make a browser send.
    plugins: [new SimpleCsrfProtectionHandlerPlugin()],
    interceptors: [
      // A request that carries a widget token never falls back on the session cookie that came with it.
      async (options) => {
        const header = (name: string): string | undefined => options.request.headers[name]?.toString();
        const address = header(CLIENT_ADDRESS_HEADER) ?? '';
        const guest = await guestOf(runtime, header, address).catch((error: unknown) => {
          throw toApiError(error, runtime.log);
        });
        return options.next(guest ? { ...options, context: { ...options.context, actor: guest } } : options);
      },
    ],
  });
  const contextOf = async (sessionId: string | undefined): Promise<RequestContext> => ({
    runtime,
    actor: await actorOfSession(runtime.db, sessionId),
  });

  return {
    ...accountHost(runtime, addressOf),
    ...grantHost(runtime),
    publicUrl: runtime.publicUrl,
    sessionSecret: runtime.keyring.sessionSecret,
    sessionSeconds: SESSION_SECONDS,
    publicInbox: (id) => publicInbox(runtime, id),
    openApiDocument: rest.openApiDocument,

    clientFor(sessionId) {
      let context: Promise<RequestContext> | undefined;
      return createRouterClient(router, { context: () => (context ??= contextOf(sessionId)) });
    },

    async handleRpc(request, sessionId) {
      const { response } = await rpc.handle(request, {
        prefix: '/api/rpc',
        context: {
          ...(await contextOf(sessionId)),
          shownOrganizationId: request.headers.get('x-patchbay-organization'),
        },
      });
      if (response?.headers.get('content-type') === 'text/event-stream') {
        for (const [name, value] of Object.entries(STREAM_HEADERS)) response.headers.set(name, value);
      }
      if (response?.status === 429) await addRetryAfter(response);
      return response ?? new Response(null, { status: 404 });
    },

    setupState: (token) => setupState(runtime, token),

    async completeSetup(input) {
      const parsed = setupSchema.safeParse(input);
      if (!parsed.success) throw invalidInput(parsed.error.issues);
      await completeSetup(runtime, parsed.data);
    },

    signIn: ({ email, password, headers }) =>
      signIn(runtime, { email, password, address: addressOf(headers) }),

    signOut: (sessionId) => signOut(runtime.db, sessionId),
  };
}
