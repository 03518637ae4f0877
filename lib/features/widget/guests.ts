import type { Runtime } from '../runtime';
import type { Actor } from '../scope';
import { refused } from './refusals';
import { readToken } from './tokens';

export function tokenIn(authorization: string | null | undefined): string | undefined {
  return /^widget\b\s*(.*)$/i.exec(authorization?.trim() ?? '')?.[1];
}

/**
 * Who `Authorization: Widget <token>` stands for, or null for any other header. Nothing is cached, so that
 * switching an inbox off or signing a contact out holds from the next request, on every replica.
 */
export async function guestOf(
  { db, keyring }: Runtime,
  header: (name: string) => string | null | undefined,
  address: string,
): Promise<Actor | null> {
  const token = tokenIn(header('authorization'));
  if (token === undefined) return null;
  const claims = await readToken(keyring, token);
  if (typeof claims === 'string') throw refused(claims);

  const { sub: id, org: organizationId } = claims;
  const inboxId = header('x-patchbay-inbox')?.trim() || claims.inbox;
  if (!inboxId || inboxId !== (claims.inbox ?? inboxId)) throw refused('other_inbox');
  const inbox = await db.inbox.findFirst({ where: { id: inboxId, organizationId } });
  if (!inbox) throw refused('other_inbox');
  if (!claims.inbox && inbox.needsOwnToken && !inbox.allowsAnonymous) throw refused('names_no_inbox');
  if (!inbox.isActive) throw refused('inbox_off');

  const isContact = claims.kind === 'contact';
  if (!isContact && !inbox.allowsAnonymous) throw refused('anonymous_off');
  if (isContact) {
    const where = { id, organizationId, tokenVersion: claims.version };
    if (!(await db.contact.findFirst({ where, select: { id: true } }))) throw refused('signed_out');
  }
  const { agentId, showsCards } = inbox;
  return {
    id,
    // The audit trail outlives a contact that is erased, so it is not told their name.
    name: 'Web Chat',
    organizationId,
    role: 'member',
    isOperator: false,
    memberId: null,
    userId: null,
    sessionId: null,
    guest: {
      inboxId,
      agentId,
      showsCards,
      address,
      contactId: isContact ? id : null,
      visitorId: isContact ? null : id,
    },
  };
}
