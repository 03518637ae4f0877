import type { Authority } from '@/lib/oauth/authorization';
import type { Tokens } from '@/lib/oauth/tokens';
import type {
  AuthorizationFlow as FlowRow,
  Grant as GrantRow,
} from '@/lib/platform/database/generated/client';
import type { Keyring } from '@/lib/platform/keyring';
import type { Authorization } from './schemas';

// How the sealed columns of grants and flows are shaped. Only Patchbay writes them, so reading trusts that.

export interface Held {
  /** Of the tool's URL at the time. The tokens are sent to no other. */
  origin: string;
  authority: Authority;
  tokens: Tokens;
}

export function grantColumns(
  keyring: Keyring,
  rowId: string,
  held: Held,
): Pick<GrantRow, 'sealedTokens' | 'scope' | 'expiresAt' | 'refreshedAt'> {
  const { scope, expiresAt, issuedAt } = held.tokens;
  return {
    sealedTokens: keyring.seal(JSON.stringify(held), { rowId, column: 'sealedTokens' }),
    scope,
    expiresAt: expiresAt === null ? null : new Date(expiresAt),
    refreshedAt: new Date(issuedAt),
  };
}

export function openGrant(
  keyring: Keyring,
  { id, sealedTokens }: Pick<GrantRow, 'id' | 'sealedTokens'>,
): Held {
  return JSON.parse(keyring.open(sealedTokens, { rowId: id, column: 'sealedTokens' })) as Held;
}

export interface FlowDetails extends Omit<Held, 'tokens'> {
  finish: Authorization['finish'];
  /** The member who started it. Null for an API key and for a widget token. */
  starterId: string | null;
  redirectUri: string;
  codeVerifier: string;
  scope: string | null;
  /** For the callback page. */
  locale?: string;
  /** There only while they wait for their code. */
  tokens?: Tokens;
}

export function sealFlow(keyring: Keyring, rowId: string, details: FlowDetails): string {
  return keyring.seal(JSON.stringify(details), { rowId, column: 'sealedDetails' });
}

export function openFlow(
  keyring: Keyring,
  { id, sealedDetails }: Pick<FlowRow, 'id' | 'sealedDetails'>,
): FlowDetails {
  return JSON.parse(keyring.open(sealedDetails, { rowId: id, column: 'sealedDetails' })) as FlowDetails;
}
