import NextAuth, { AuthError, type NextAuthConfig, type NextAuthResult } from 'next-auth';
import Credentials from 'next-auth/providers/credentials';
import { consoleHost } from '@/lib/api/console-host';
import { isPatchbayError } from '@/lib/platform/errors';
import { safeReturnPath } from './return-path';
import { SESSION_COOKIE } from './session';

/** What any visitor can cause, and so is no news for the log. */
const VISITOR_ERRORS = [
  'CredentialsSignin',
  'InvalidCallbackUrl',
  'JWTSessionError',
  'MissingCSRF',
  'UnknownAction',
];

function logError(error: Error): void {
  if (error instanceof AuthError && VISITOR_ERRORS.includes(error.type)) return;
  // oxlint-disable-next-line no-console -- where Next.js reports its own errors
  console.error(error);
}

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** Made for each request, because Auth.js has no way to carry a wait from `authorize` to its answer. */
export function createAuth(onRateLimit?: (seconds: number) => void): NextAuthResult {
  const host = consoleHost();
  const password = Credentials({
    credentials: { email: {}, password: {} },
    async authorize(given, { headers }) {
      try {
        return {
          id: await host.signIn({ email: textOf(given.email), password: textOf(given.password), headers }),
        };
      } catch (error) {
        if (!isPatchbayError(error)) throw error;
        if (error.code === 'TOO_MANY_REQUESTS') onRateLimit?.(Number(error.data?.retryAfterSeconds));
        return null;
      }
    },
  });
  return authWith({ providers: [password] });
}

/** What every way of signing in has in common. */
export function authWith({ callbacks, ...own }: NextAuthConfig): NextAuthResult {
  const host = consoleHost();
  return NextAuth({
    secret: host.sessionSecret,
    trustHost: true,
    // The token's subject is the id of a session in the database, so signing out really ends it.
    session: { strategy: 'jwt', maxAge: host.sessionSeconds },
    useSecureCookies: host.publicUrl.startsWith('https:'),
    cookies: {
      sessionToken: { name: SESSION_COOKIE },
      csrfToken: { name: 'patchbay.csrf' },
      callbackUrl: { name: 'patchbay.return' },
      state: { name: 'patchbay.state' },
      nonce: { name: 'patchbay.nonce' },
      pkceCodeVerifier: { name: 'patchbay.pkce' },
    },
    pages: { signIn: '/sign-in', error: '/sign-in' },
    callbacks: { redirect: ({ url }) => safeReturnPath(url), ...callbacks },
    events: {
      async signOut(message) {
        if ('token' in message && message.token?.sub) await host.signOut(message.token.sub);
      },
    },
    logger: { error: logError },
    ...own,
  });
}
