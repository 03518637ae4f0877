import type { GrantHost } from '@/lib/features/grants/host';
import type { AccountHost } from '@/lib/features/members/host';
import type { SetupInput } from '@/lib/features/members/schemas';
import type { PublicInbox } from '@/lib/features/widget/public-inbox';
import type { ApiClient } from './router';

/**
 * All that Next.js code may ask of the server around it. Next.js bundles its own copies of modules,
 * so it gets this one object instead of importing the database, the pools and the caches.
 */
export interface ConsoleHost extends AccountHost, GrantHost {
  publicUrl: string;
  sessionSecret: string;
  sessionSeconds: number;
  clientFor: (sessionId: string | undefined) => ApiClient;
  handleRpc: (request: Request, sessionId: string | undefined) => Promise<Response>;
  publicInbox: (id: string) => Promise<PublicInbox | null>;
  openApiDocument: () => Promise<object>;
  setupState: (token: string | undefined) => Promise<'open' | 'wrong_token' | 'done'>;
  /** Throws a `PatchbayError` that names the fields at fault. */
  completeSetup: (input: Record<keyof SetupInput, unknown>) => Promise<void>;
  /** Answers a session id. Throws `UNAUTHORIZED`, or `TOO_MANY_REQUESTS` with `data.retryAfterSeconds`. */
  signIn: (attempt: { email: string; password: string; headers: Headers }) => Promise<string>;
  signOut: (sessionId: string) => Promise<void>;
}

/** Marks a request for the widget's page, and lists who may frame it. The server makes it the policy. */
export const ANCESTORS_HEADER = 'x-patchbay-ancestors';

/** What an inline script of this page must carry to be run. */
export const NONCE_HEADER = 'x-patchbay-nonce';

/** Carries the languages that the site around a widget asks for, best first, because a layout sees no query. */
export const WIDGET_LOCALES_HEADER = 'x-patchbay-locales';

const HOST = Symbol.for('patchbay.consoleHost');
const shared = globalThis as { [HOST]?: ConsoleHost };

export function shareConsoleHost(host: ConsoleHost): void {
  shared[HOST] = host;
}

export function consoleHost(): ConsoleHost {
  const host = shared[HOST];
  if (!host) throw new Error('The console runs only inside the Patchbay server. Start it with `npm start`.');
  return host;
}
