import type { Asker } from '@/lib/calls/types';
import { notFound, PatchbayError } from '@/lib/platform/errors';
import { recordAuditEvent } from '../audit/record';
import { roleCovers } from '../members/roles';
import type { Scope } from '../scope';

/** The given contact, or else the caller. Being a contact uses that contact's access, so it takes an admin. */
export async function askerOf(
  { runtime, actor, organizationId }: Scope,
  contactId?: string | null,
): Promise<Asker> {
  if (actor.guest) {
    const { contactId: own, inboxId } = actor.guest;
    if (contactId && contactId !== own) throw notFound('contact');
    return own ? { contact: await runtime.contacts.require(organizationId, own), inboxId } : { inboxId };
  }
  if (!contactId) return { memberId: actor.memberId ?? undefined };
  if (!roleCovers(actor.role, 'admin')) {
    throw new PatchbayError(
      'FORBIDDEN',
      `Acting as a contact takes the role admin, and yours is ${actor.role}.`,
    );
  }
  return { contact: await runtime.contacts.require(organizationId, contactId) };
}

/** For a person in the console. A key's calls for contacts are its everyday work, and each is an execution. */
export async function auditActingAs(
  { runtime, actor }: Scope,
  { contact }: Asker,
  action: string,
): Promise<void> {
  if (contact && actor.userId) await recordAuditEvent(runtime.db, actor, action, contact.id);
}
