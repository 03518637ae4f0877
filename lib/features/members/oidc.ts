import { z } from 'zod';
import type { Database, Transaction } from '@/lib/platform/database/client';
import { INSTANCE, transact } from '@/lib/platform/database/transact';
import { PatchbayError } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import type { Settings } from '@/lib/platform/settings';
import { recordAccountEvent } from '../audit/record';
import type { Scope } from '../scope';
import { requireSignedIn } from './access';
import { admit, findOpenInvitation } from './join';
import { actorOfSession, openSession } from './sessions';

// An identity is its issuer and subject. An email never picks the account that an identity is linked to: that
// is the account being created by an invitation, or the one that is signed in. Else whoever registered an
// address first, here or at the provider, would share an account with its real owner.

export interface OidcProvider {
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
  name: string;
}

export type OidcPurpose =
  | { kind: 'sign_in' }
  | { kind: 'join'; token: string }
  | { kind: 'link'; sessionId: string | undefined };

export type OidcRefusal =
  | 'not_linked'
  | 'no_email'
  | 'unverified_email'
  | 'other_email'
  | 'account_exists'
  | 'linked_elsewhere'
  | 'invitation_gone'
  | 'signed_out';

export type OidcOutcome = { sessionId: string } | { refusal: OidcRefusal };

const optionalText = z.string().trim().min(1).optional().catch(undefined);
const claimsSchema = z.object({
  sub: z.string().min(1),
  email: optionalText.transform((email) => email?.toLowerCase()),
  email_verified: z.unknown().optional(),
  name: optionalText,
});
type Claims = z.output<typeof claimsSchema>;
type Identity = { issuer: string; subject: string };

export function oidcProviderOf(settings: Settings): OidcProvider | null {
  const { PATCHBAY_OIDC_ISSUER: issuer, PATCHBAY_OIDC_CLIENT_ID: clientId } = settings;
  if (!issuer || !clientId) return null;
  const url = new URL(issuer);
  const name = settings.PATCHBAY_OIDC_NAME ?? url.hostname;
  return { issuer: url.href, clientId, clientSecret: settings.PATCHBAY_OIDC_CLIENT_SECRET, name };
}

/** Catches the wrong account at the provider. Some providers, such as Entra ID, never say `email_verified`. */
function emailRefusal(
  { email, email_verified: verified = true }: Claims,
  expected: string,
): OidcRefusal | null {
  if (!email) return 'no_email';
  if (verified !== true && verified !== 'true') return 'unverified_email';
  return email === expected ? null : 'other_email';
}

/** Takes claims that the provider has vouched for. */
export function admitIdentity(
  db: Database,
  issuer: string,
  given: unknown,
  purpose: OidcPurpose,
): Promise<OidcOutcome> {
  const claims = claimsSchema.parse(given);
  const identity = { issuer, subject: claims.sub };
  return transact(db, [INSTANCE], async (tx) => {
    const userId = (await tx.oidcAccount.findUnique({ where: { issuer_subject: identity } }))?.userId;
    if (purpose.kind === 'join') return join(tx, { identity, claims, userId }, purpose.token);
    if (purpose.kind === 'link') return link(tx, { identity, claims, userId }, purpose.sessionId);
    const member = userId && (await tx.member.findFirst({ where: { userId }, orderBy: { id: 'asc' } }));
    return member ? { sessionId: await openSession(tx, member) } : { refusal: 'not_linked' };
  });
}

interface Arrival {
  identity: Identity;
  claims: Claims;
  /** The account that the identity is already linked to. */
  userId: string | undefined;
}

async function join(
  tx: Transaction,
  { identity, claims, userId }: Arrival,
  token: string,
): Promise<OidcOutcome> {
  const invitation = await findOpenInvitation(tx, token);
  if (!invitation) return { refusal: 'invitation_gone' };
  const { email, organizationId } = invitation;
  let user = await tx.user.findUnique({ where: { email } });
  if (userId && userId !== user?.id) return { refusal: 'linked_elsewhere' };
  if (user && !userId) return { refusal: 'account_exists' };
  if (!user) {
    const refusal = emailRefusal(claims, email);
    if (refusal) return { refusal };
    const name = (claims.name ?? email).slice(0, 100);
    user = await tx.user.create({
      data: { id: newId('user'), name, email, oidcAccounts: { create: identity } },
    });
  }
  await admit(tx, invitation, user);
  return { sessionId: await openSession(tx, { userId: user.id, organizationId }) };
}

async function link(
  tx: Transaction,
  { identity, claims, userId }: Arrival,
  sessionId: string | undefined,
): Promise<OidcOutcome> {
  const actor = await actorOfSession(tx, sessionId);
  if (!actor || !sessionId) return { refusal: 'signed_out' };
  if (userId) return userId === actor.id ? { sessionId } : { refusal: 'linked_elsewhere' };
  const user = await tx.user.findUniqueOrThrow({ where: { id: actor.id } });
  const refusal = emailRefusal(claims, user.email);
  if (refusal) return { refusal };
  await tx.oidcAccount.deleteMany({ where: { userId: user.id } });
  await tx.oidcAccount.create({ data: { ...identity, userId: user.id } });
  await recordAccountEvent(tx, actor, 'single_sign_on.linked', user.id);
  return { sessionId };
}

/** Signs out every other browser, since the identity may have signed it in. */
export async function unlinkIdentity({ runtime, actor }: Scope): Promise<void> {
  const { userId, sessionId } = requireSignedIn(actor);
  await transact(runtime.db, [INSTANCE], async (tx) => {
    const { passwordHash } = await tx.user.findUniqueOrThrow({ where: { id: userId } });
    if (!passwordHash)
      throw new PatchbayError('CONFLICT', 'Your account has no password, so this is its only way in.');
    const { count } = await tx.oidcAccount.deleteMany({ where: { userId } });
    if (count === 0) return;
    await tx.session.deleteMany({ where: { userId, id: { not: sessionId } } });
    await recordAccountEvent(tx, actor, 'single_sign_on.unlinked', userId);
  });
}
