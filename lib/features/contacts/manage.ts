import { isUniqueViolation } from '@/lib/platform/database/client';
import type { Prisma } from '@/lib/platform/database/generated/client';
import { fieldError, notFound } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { emptyExecutions, emptyLatestExecutions } from '../executions/erase';
import { prepareRevocation } from '../grants/revoke';
import { matching, pageWindow, type Rows } from '../paging';
import type { Scope } from '../scope';
import type { Contact, CreateContactInput, ListContactsInput, UpdateContactInput } from './schemas';

/** Counted for these rows only: a count through the relation would group the whole table. */
async function present(
  { runtime: { db } }: Scope,
  rows: Prisma.ContactGetPayload<object>[],
): Promise<Contact[]> {
  const where = { contactId: { in: rows.map(({ id }) => id) } };
  const counts = await Promise.all([
    db.credential.groupBy({ by: 'contactId', where, _count: true }),
    db.grant.groupBy({ by: 'contactId', where, _count: true }),
    db.conversation.groupBy({ by: 'contactId', where, _count: true }),
  ]);
  return rows.map((row) => {
    const [credentialCount = 0, grantCount = 0, conversationCount = 0] = counts.map(
      (groups) => groups.find(({ contactId }) => contactId === row.id)?._count,
    );
    const times = { createdAt: row.createdAt.toISOString(), updatedAt: row.updatedAt.toISOString() };
    return {
      ...row,
      ...times,
      metadata: row.metadata as Contact['metadata'],
      credentialCount,
      grantCount,
      conversationCount,
    };
  });
}

export async function getContact(scope: Scope, id: string): Promise<Contact> {
  const rows = await scope.runtime.db.contact.findMany({
    where: { id, organizationId: scope.organizationId },
  });
  const [contact] = await present(scope, rows);
  if (!contact) throw notFound('contact');
  return contact;
}

export async function listContacts(scope: Scope, input: ListContactsInput): Promise<Rows<Contact>> {
  const { contact } = scope.runtime.longReads;
  const where = {
    organizationId: scope.organizationId,
    sourceId: input.sourceId,
    ...(input.kind && { [input.kind === 'anonymous' ? 'AND' : 'NOT']: { sourceId: null } }),
    ...matching(input.search, 'name', 'sourceId', 'email', 'phoneNumber'),
  };
  const orderBy = [{ [input.sort]: input.order }, { id: input.order }];
  const [count, rows] = await Promise.all([
    contact.count({ where }),
    contact.findMany({ where, orderBy, ...pageWindow(input) }),
  ]);
  return { count, results: await present(scope, rows) };
}

/** A blank value clears its field. */
function columnsOf({ name, sourceId, email, phoneNumber, metadata }: Partial<CreateContactInput>) {
  const orNull = (text: string | null | undefined): string | null | undefined => (text === '' ? null : text);
  return {
    name,
    sourceId: orNull(sourceId),
    email: orNull(email),
    phoneNumber: orNull(phoneNumber),
    metadata: metadata as Prisma.InputJsonObject | undefined,
  };
}

function explainTakenId(error: unknown): never {
  throw isUniqueViolation(error)
    ? fieldError('sourceId', 'Another contact in this organization has this sourceId.')
    : error;
}

export async function createContact(scope: Scope, input: CreateContactInput): Promise<Contact> {
  const id = newId('contact');
  const { metadata = {}, ...columns } = columnsOf(input);
  const data = { id, organizationId: scope.organizationId, ...columns, name: input.name, metadata };
  await scope.commit(id, (tx) => tx.contact.create({ data, select: { id: true } })).catch(explainTakenId);
  return getContact(scope, id);
}

export async function updateContact(scope: Scope, input: UpdateContactInput): Promise<Contact> {
  const { runtime, organizationId } = scope;
  const { id, sourceId } = await runtime.contacts.require(organizationId, input.id);
  const columns = columnsOf(input);
  // With another sourceId the contact is someone else to its servers, so the tokens of the former end.
  const isSomeoneElse = columns.sourceId !== undefined && columns.sourceId !== sourceId;
  const data = { ...columns, ...(isSomeoneElse && { tokenVersion: { increment: 1 } }) };
  await scope
    .commit(id, (tx) => tx.contact.update({ where: { id }, data, select: { id: true } }))
    .catch(explainTakenId);
  runtime.changes.emit('contact', id);
  return getContact(scope, id);
}

/** Its credentials, grants and conversations go with it. Its executions stay, emptied of what was said. */
export async function eraseContact({ runtime, organizationId, commit }: Scope, id: string): Promise<void> {
  await runtime.contacts.require(organizationId, id);
  const whose = { organizationId, contactId: id };
  await emptyExecutions(runtime, whose);
  const revoke = await prepareRevocation(runtime, whose);
  await commit(id, async (tx) => {
    await tx.contact.delete({ where: { id }, select: { id: true } });
    await emptyLatestExecutions(tx, whose);
  });
  runtime.changes.emit('contact', id);
  runtime.changes.emit('holderRemoved', id);
  await revoke();
}
