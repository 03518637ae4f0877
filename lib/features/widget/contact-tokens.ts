import { fieldError, notFound } from '@/lib/platform/errors';
import type { ContactSession } from '../contacts/schemas';
import type { Scope } from '../scope';
import { issueToken } from './tokens';

export async function checkInbox(
  { runtime, organizationId }: Scope,
  inboxId: string | null | undefined,
  code: 'BAD_REQUEST' | 'NOT_FOUND',
): Promise<void> {
  if (!inboxId || (await runtime.db.inbox.count({ where: { id: inboxId, organizationId } })) > 0) return;
  throw fieldError('inboxId', 'That is not an inbox of this organization.', code);
}

export async function sessionOf(
  { runtime, organizationId: org }: Scope,
  { id, tokenVersion: version }: { id: string; tokenVersion: number },
  inboxId: string | null | undefined,
): Promise<ContactSession> {
  const claims = { kind: 'contact', sub: id, org, version, inbox: inboxId ?? undefined } as const;
  return { contactId: id, ...(await issueToken(runtime.keyring, claims)) };
}

export async function issueContactToken(
  scope: Scope,
  { id, inboxId }: { id: string; inboxId?: string | null },
): Promise<ContactSession> {
  await checkInbox(scope, inboxId, 'NOT_FOUND');
  const contact = await scope.commit(id, async (tx) => {
    const where = { id, organizationId: scope.organizationId };
    const row = await tx.contact.findFirst({
      where,
      select: { id: true, sourceId: true, tokenVersion: true },
    });
    if (!row) throw notFound('contact');
    if (row.sourceId === null)
      throw fieldError('id', 'An anonymous contact cannot sign in. Give the contact a sourceId first.');
    return row;
  });
  return sessionOf(scope, contact, inboxId);
}

export async function signOutEverywhere({ organizationId, commit }: Scope, id: string): Promise<void> {
  await commit(id, async (tx) => {
    const data = { tokenVersion: { increment: 1 } };
    const { count } = await tx.contact.updateMany({ where: { id, organizationId }, data });
    if (count === 0) throw notFound('contact');
  });
}
