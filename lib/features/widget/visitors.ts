import { notFound } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import type { Runtime } from '../runtime';
import { refused } from './refusals';
import { issueToken, readToken, type IssuedToken } from './tokens';

/** A token for an anonymous visitor. One who shows a valid token of this inbox stays the same visitor. */
export async function admitVisitor(
  { db, keyring, guestLimits }: Runtime,
  { inboxId, address, token }: { inboxId: string; address: string; token: string | undefined },
): Promise<IssuedToken> {
  const inbox = await db.inbox.findUnique({ where: { id: inboxId } });
  if (!inbox) throw notFound('inbox');
  if (!inbox.isActive) throw refused('inbox_off');
  if (!inbox.allowsAnonymous) throw refused('anonymous_off');

  const claims = token ? await readToken(keyring, token) : 'invalid';
  const isKnown = typeof claims !== 'string' && claims.kind === 'visitor' && claims.inbox === inboxId;
  if (!isKnown) await guestLimits.countNewVisitor(inboxId, address);
  const sub = isKnown ? claims.sub : newId('visitor');
  return issueToken(keyring, { kind: 'visitor', sub, org: inbox.organizationId, inbox: inboxId });
}
