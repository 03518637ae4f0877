import { PatchbayError } from '@/lib/platform/errors';
import type { Fetch, GuardedHttp } from '@/lib/platform/http/client';
import { secondsToWait } from '@/lib/platform/rate-limits';
import type { Runtime } from '../runtime';
import { joinAsNewAccount, joinSignedIn, viewInvitation, type InvitationView } from './join';
import { admitIdentity, oidcProviderOf, type OidcOutcome, type OidcProvider, type OidcPurpose } from './oidc';
import { joinSchema, type JoinInput } from './schemas';

export interface OidcHost extends OidcProvider {
  /** The guarded client, for the requests that one visitor causes. Throws `TOO_MANY_REQUESTS` too. */
  fetchFor: (visitor: Headers) => Fetch;
  admit: (claims: unknown, purpose: OidcPurpose) => Promise<OidcOutcome>;
  /** Tells the operator why the exchange with the provider failed. */
  report: (problem: string) => void;
}

/** What the console needs for visitors who are not members yet, or not signed in. */
export interface AccountHost {
  viewInvitation: (token: string) => Promise<InvitationView>;
  /** Answers the new account's email. Throws a `PatchbayError` that names the fields at fault. */
  joinAsNewAccount: (input: Record<keyof JoinInput, unknown>) => Promise<string>;
  joinSignedIn: (token: string, sessionId: string | undefined) => Promise<void>;
  /** Null unless the `PATCHBAY_OIDC_*` settings are there. */
  oidc: OidcHost | null;
}

const OIDC_TIMEOUT_MS = 10_000;

/** Auth.js sends forms and clones replies, and the guarded client does neither. */
async function exchange(http: GuardedHttp, url: Parameters<Fetch>[0], init?: RequestInit): Promise<Response> {
  const body = init?.body instanceof URLSearchParams ? init.body.toString() : init?.body;
  const reply = await http.fetch(url, { ...init, body, signal: AbortSignal.timeout(OIDC_TIMEOUT_MS) });
  return new Response((await reply.text()) || null, { status: reply.status, headers: reply.headers });
}

function oidcHost(
  { coordination, db, http, log, settings }: Runtime,
  addressOf: (headers: Headers) => string,
): OidcHost | null {
  const provider = oidcProviderOf(settings);
  // Anyone can start a sign-in, which takes four requests, and must not get this instance barred at the provider.
  const requests = coordination.limits('single sign-on', { points: 400, duration: 60 });
  return (
    provider && {
      ...provider,
      fetchFor: (visitor) => async (url, init) => {
        await requests.consume(addressOf(visitor)).catch((refusal: unknown) => {
          const retryAfterSeconds = secondsToWait(refusal);
          throw new PatchbayError('TOO_MANY_REQUESTS', 'Too many sign-ins from one address.', {
            retryAfterSeconds,
          });
        });
        return exchange(http, url, init);
      },
      admit: (claims, purpose) => admitIdentity(db, provider.issuer, claims, purpose),
      report: (problem) => log.warn({ problem }, 'Single sign-on failed'),
    }
  );
}

export function accountHost(runtime: Runtime, addressOf: (headers: Headers) => string): AccountHost {
  return {
    viewInvitation: (token) => viewInvitation(runtime.db, token),
    async joinAsNewAccount(input) {
      const parsed = joinSchema.safeParse(input);
      if (parsed.success) return joinAsNewAccount(runtime.db, parsed.data);
      const fields = Object.fromEntries(
        parsed.error.issues.map(({ path, message }) => [path.join('.'), message]),
      );
      throw new PatchbayError('BAD_REQUEST', Object.values(fields).join(' '), { fields });
    },
    joinSignedIn: (token, sessionId) => joinSignedIn(runtime.db, token, sessionId),
    oidc: oidcHost(runtime, addressOf),
  };
}
