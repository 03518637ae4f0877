import { genericTokenEndpointRequest, revocationRequest } from 'oauth4webapi';
import { z } from 'zod';
import { createRedactor } from '@/lib/platform/redact';
import type { Authority } from './authorization';
import { authenticationOf, basicCredentials } from './client';
import { OAuthFailure, refusal } from './failure';
import { answerTo, errorIn, lenient, optionalText, requestOptions, type Answer, type Wire } from './wire';

export interface Tokens {
  accessToken: string;
  refreshToken: string | null;
  /** Milliseconds since the epoch. Without `expiresAt`, a token is used until it is refused. */
  issuedAt: number;
  expiresAt: number | null;
  scope: string | null;
}

const NAMES_A_VERDICT = /invalid_(grant|client)|refresh_token|token_(revoked|expired)/;
const EARLY_MS = 60_000;
const LONGEST_LIFE_SECONDS = 100 * 365 * 24 * 60 * 60;

/** A minute before expiry, but never in the first half of a token's life. */
export function refreshDueAt({ refreshToken, issuedAt, expiresAt }: Tokens): number {
  if (!refreshToken || expiresAt === null) return Infinity;
  return Math.max(expiresAt - EARLY_MS, (issuedAt + expiresAt) / 2);
}

const grantedSchema = z.object({
  // It has to fit a header.
  access_token: z
    .string()
    .trim()
    .regex(/^[\x20-\x7e]+$/),
  refresh_token: optionalText,
  expires_in: lenient(z.coerce.number().positive().max(LONGEST_LIFE_SECONDS)),
  scope: optionalText,
});

export function tokensIn({ status, body }: Answer, issuedAt: number): Tokens | undefined {
  if (status >= 300 || body?.['ok'] === false) return undefined;
  // Some providers put the person's token beside a bot's. Calls are the person's, so theirs comes first.
  const granted = grantedSchema.safeParse(body?.['authed_user']).data ?? grantedSchema.safeParse(body).data;
  return (
    granted && {
      accessToken: granted.access_token,
      refreshToken: granted.refresh_token ?? null,
      issuedAt,
      expiresAt: granted.expires_in ? issuedAt + Math.round(granted.expires_in * 1000) : null,
      scope: granted.scope ?? null,
    }
  );
}

async function requestTokens(
  wire: Wire,
  { server, client, resource }: Authority,
  grantType: string,
  parameters: Record<string, string>,
  secrets: string[],
): Promise<Tokens> {
  const issuedAt = Date.now();
  const sent = { ...parameters, ...(resource !== null && { resource }) };
  const answer = await answerTo(
    server.token_endpoint,
    genericTokenEndpointRequest(
      server,
      { client_id: client.id },
      authenticationOf(client),
      grantType,
      sent,
      requestOptions(wire),
    ),
  );
  const clientSecrets = client.secret ? [client.secret, basicCredentials(client.id, client.secret)] : [];
  const error = errorIn(answer, createRedactor([...secrets, ...clientSecrets]).text);
  const tokens = !error && tokensIn(answer, issuedAt);
  if (tokens) return tokens;

  const { status } = answer;
  const subject = `${server.issuer} gave no token`;
  if (status === 408 || status === 429 || status >= 500) {
    throw new OAuthFailure('unreachable', `${subject}: it answered HTTP ${status}.`);
  }
  // Anything else is more likely a firewall's or a bad deployment's than a verdict on the grant.
  const isVerdict = status === 400 || status === 401 || NAMES_A_VERDICT.test(error?.code ?? '');
  if (error) {
    const failure = refusal(subject, error, resource !== null);
    throw isVerdict ? failure : new OAuthFailure('unusable', failure.message, error.code);
  }
  if (status < 300) throw new OAuthFailure('unusable', `${subject}: its answer has no \`access_token\`.`);
  throw new OAuthFailure(isVerdict ? 'refused' : 'unusable', `${subject}: it answered HTTP ${status}.`);
}

export function exchangeCode(
  wire: Wire,
  authority: Authority,
  { code, codeVerifier, redirectUri }: { code: string; codeVerifier: string; redirectUri: string },
): Promise<Tokens> {
  const parameters = { code, code_verifier: codeVerifier, redirect_uri: redirectUri };
  return requestTokens(wire, authority, 'authorization_code', parameters, [code, codeVerifier]);
}

/** What the answer leaves out stays as it was (RFC 6749, 5.1 and 6). */
export async function refreshTokens(
  wire: Wire,
  authority: Authority,
  held: Tokens & { refreshToken: string },
): Promise<Tokens> {
  const { refreshToken, accessToken, scope } = held;
  const fresh = await requestTokens(wire, authority, 'refresh_token', { refresh_token: refreshToken }, [
    refreshToken,
    accessToken,
  ]);
  return { ...fresh, refreshToken: fresh.refreshToken ?? refreshToken, scope: fresh.scope ?? scope };
}

/** RFC 7009, where the server offers it. Both tokens, since ending one need not end the other. */
export async function revokeTokens(wire: Wire, { server, client }: Authority, tokens: Tokens): Promise<void> {
  const endpoint = server.revocation_endpoint;
  if (!endpoint) return;
  const byHint = { refresh_token: tokens.refreshToken, access_token: tokens.accessToken };
  for (const [hint, token] of Object.entries(byHint)) {
    if (!token) continue;
    const options = { ...requestOptions(wire), additionalParameters: { token_type_hint: hint } };
    await answerTo(
      endpoint,
      revocationRequest(server, { client_id: client.id }, authenticationOf(client), token, options),
    );
  }
}
