import { AuthError, customFetch, type NextAuthResult } from 'next-auth';
import { cookies, headers } from 'next/headers';
import type { NextRequest } from 'next/server';
import { z } from 'zod';
import { consoleHost } from '@/lib/api/console-host';
import type { OidcHost } from '@/lib/features/members/host';
import type { OidcPurpose } from '@/lib/features/members/oidc';
import { authWith } from './auth';
import { invitationPath, safeReturnPath } from './return-path';
import { currentSessionId } from './session';
import { explainFailure, type SingleSignOnProblem } from './single-sign-on-problems';

const CALLBACK_PATH = '/api/auth/callback/oidc';
/** Says what the visitor set out to do. It is set together with the state of Auth.js, and lasts as long. */
const INTENT_COOKIE = {
  name: 'patchbay.intent',
  path: CALLBACK_PATH,
  httpOnly: true,
  sameSite: 'lax',
} as const;
const INTENT_SECONDS = 15 * 60;

const intentSchema = z
  .object({
    kind: z.enum(['sign_in', 'join', 'link']),
    token: z.string().max(200).default(''),
    next: z.string().max(1000).catch('/').transform(safeReturnPath),
  })
  .catch({ kind: 'sign_in', token: '', next: '/' });
type Intent = z.output<typeof intentSchema>;

function pageWithProblem({ kind, token, next }: Intent, problem: SingleSignOnProblem): string {
  if (kind === 'join') return `${invitationPath(token)}&sso=${problem}`;
  if (kind === 'link') return `/settings/account?sso=${problem}`;
  return `/sign-in?${new URLSearchParams({ ...(next !== '/' && { next }), sso: problem })}`;
}

/** One request's use of Auth.js, which tells only its callbacks and its logger what happened. */
interface Attempt {
  auth: NextAuthResult;
  sessionId?: string;
  problem?: SingleSignOnProblem;
}

function attemptWith(
  oidc: OidcHost,
  visitor: Headers,
  purpose: OidcPurpose,
  returnedCode: string | null = null,
): Attempt {
  const attempt: Attempt = {
    auth: authWith({
      providers: [
        {
          id: 'oidc',
          type: 'oidc',
          name: oidc.name,
          issuer: oidc.issuer,
          clientId: oidc.clientId,
          clientSecret: oidc.clientSecret,
          client: { token_endpoint_auth_method: oidc.clientSecret ? 'client_secret_basic' : 'none' },
          checks: ['pkce', 'state', 'nonce'],
          authorization: {
            params: { scope: 'openid email profile', redirect_uri: consoleHost().publicUrl + CALLBACK_PATH },
          },
          // A provider may keep the email out of the ID token. That token is checked all the same.
          idToken: false,
          profile: () => ({}),
          [customFetch]: oidc.fetchFor(visitor),
        },
      ],
      callbacks: {
        async signIn({ profile }) {
          const outcome = await oidc.admit(profile, purpose);
          if ('refusal' in outcome) attempt.problem = outcome.refusal;
          else attempt.sessionId = outcome.sessionId;
          return !attempt.problem;
        },
        jwt: () => ({ sub: attempt.sessionId }),
      },
      logger: {
        error: (error) => void (attempt.problem ??= explainFailure(error, returnedCode, oidc.report)),
      },
    }),
  };
  return attempt;
}

/** Answers where the browser goes next. */
export async function beginSingleSignOn(given: unknown): Promise<string> {
  const { oidc, publicUrl } = consoleHost();
  const intent = intentSchema.parse(given);
  if (!oidc) return '/sign-in';
  const attempt = attemptWith(oidc, await headers(), { kind: 'sign_in' });
  const url = await attempt.auth
    .signIn('oidc', { redirect: false, redirectTo: intent.next })
    .catch((error: unknown) => {
      if (!(error instanceof AuthError)) throw error;
    });
  if (attempt.problem || !/^https?:/.test(url)) return pageWithProblem(intent, attempt.problem ?? 'failed');

  const value = new URLSearchParams(intent).toString();
  (await cookies()).set({
    ...INTENT_COOKIE,
    value,
    maxAge: INTENT_SECONDS,
    secure: publicUrl.startsWith('https:'),
  });
  return url;
}

export async function finishSingleSignOn(request: NextRequest): Promise<Response> {
  const { oidc, publicUrl } = consoleHost();
  if (!oidc) return new Response(null, { status: 404 });
  const jar = await cookies();
  const intent = intentSchema.parse(
    Object.fromEntries(new URLSearchParams(jar.get(INTENT_COOKIE.name)?.value)),
  );
  jar.delete(INTENT_COOKIE);

  const purpose = { ...intent, sessionId: await currentSessionId() };
  const attempt = attemptWith(oidc, request.headers, purpose, request.nextUrl.searchParams.get('error'));
  // Auth.js takes the redirect URI from its request, and a `NextRequest` would rewrite a loopback host.
  const arrived = new Request(publicUrl + CALLBACK_PATH + request.nextUrl.search, {
    headers: request.headers,
  });
  const response = await attempt.auth.handlers.GET(arrived as NextRequest);
  if (attempt.sessionId) return response;
  const location = pageWithProblem(intent, attempt.problem ?? 'failed');
  return new Response(null, { status: 303, headers: { location } });
}
