import { maskHeaders } from '@/lib/calls/rules/headers';
import type { ToolTarget } from '@/lib/calls/types';
import type { Transaction } from '@/lib/platform/database/client';
import type { Prisma } from '@/lib/platform/database/generated/client';
import { fieldError, notFound } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import type { Keyring } from '@/lib/platform/keyring';
import { pageWindow, type Rows } from '../paging';
import type { PageInput } from '../schemas';
import type { Scope } from '../scope';
import { resolveHeaders } from '../tools/headers';
import { checkInbox, sessionOf } from '../widget/contact-tokens';
import { openCredential, sealCredential } from './access';
import type { ContactSession, Credential, SaveCredentialInput, SetupContactInput } from './schemas';

const include = { tool: { select: { displayName: true } } } satisfies Prisma.CredentialInclude;
type Row = Prisma.CredentialGetPayload<{ include: typeof include }>;

function present(keyring: Keyring, row: Row): Credential {
  return {
    contactId: row.contactId,
    toolId: row.toolId,
    toolName: row.tool.displayName,
    headers: maskHeaders(openCredential(keyring, row).headers),
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  };
}

interface Given {
  target: ToolTarget;
  headers: SaveCredentialInput['headers'];
  /** What comes before `toolId` and `headers` in the names of the input's fields. */
  at: string;
}

async function store(
  tx: Transaction,
  keyring: Keyring,
  contactId: string,
  { target, headers: given, at }: Given,
): Promise<Row> {
  if (target.authSubject === 'member') {
    throw fieldError(
      `${at}toolId`,
      `"${target.displayName}" runs with members' access, so it never sends a contact's credential.`,
    );
  }
  const key = { contactId, toolId: target.id };
  const where = { contactId_toolId: key };
  const row = await tx.credential.findUnique({ where });
  const stored = row && openCredential(keyring, row);
  const previous = stored ? { url: new URL(stored.origin), headers: stored.headers } : undefined;
  const headers = resolveHeaders(given, target.url, previous, { field: `${at}headers`, hasVariables: false });
  // An empty credential would let the contact run on the shared headers alone.
  if (Object.keys(headers).length === 0)
    throw fieldError(`${at}headers`, 'Give at least one header, or delete the credential.');

  const sealedHeaders = sealCredential(keyring, key, { origin: target.url.origin, headers });
  return tx.credential.upsert({
    where,
    create: { ...key, organizationId: target.organizationId, sealedHeaders },
    update: { sealedHeaders },
    include,
  });
}

export async function listCredentials(
  { runtime, organizationId }: Scope,
  input: PageInput & { id: string },
): Promise<Rows<Credential>> {
  const where = { contactId: (await runtime.contacts.require(organizationId, input.id)).id };
  const rows = await runtime.db.credential.findMany({
    where,
    include,
    orderBy: { toolId: 'asc' },
    ...pageWindow(input),
  });
  return {
    count: await runtime.db.credential.count({ where }),
    results: rows.map((row) => present(runtime.keyring, row)),
  };
}

export async function saveCredential(
  { runtime, organizationId, commit }: Scope,
  { id, toolId, headers }: SaveCredentialInput,
  { mustExist = false } = {},
): Promise<Credential> {
  await runtime.contacts.require(organizationId, id);
  const target = await runtime.targets.require(organizationId, toolId);
  const row = await commit(id, async (tx) => {
    if (mustExist && (await tx.credential.count({ where: { contactId: id, toolId } })) === 0)
      throw notFound('credential');
    return store(tx, runtime.keyring, id, { target, headers, at: '' });
  });
  runtime.changes.emit('contact', id);
  return present(runtime.keyring, row);
}

export async function deleteCredential(
  { runtime, organizationId, commit }: Scope,
  id: string,
  toolId: string,
): Promise<void> {
  await commit(id, async (tx) => {
    const { count } = await tx.credential.deleteMany({ where: { organizationId, contactId: id, toolId } });
    if (count === 0) throw notFound('credential');
  });
  runtime.changes.emit('contact', id);
}

/** What a company's backend calls when one of its users signs in. All of it is saved, or none. */
export async function setUpContact(scope: Scope, input: SetupContactInput): Promise<ContactSession> {
  const { runtime, organizationId, commit } = scope;
  const { sourceId, name, inboxId } = input;
  await checkInbox(scope, inboxId, 'BAD_REQUEST');
  const given: Given[] = [];
  for (const [index, { toolId, headers }] of input.mcpCredentials.entries()) {
    const at = `mcpCredentials.${index}.`;
    const target = await runtime.targets.get(organizationId, toolId);
    if (!target) throw fieldError(`${at}toolId`, 'That is not an MCP tool of this organization.');
    if (given.some((earlier) => earlier.target.id === toolId))
      throw fieldError(`${at}toolId`, 'This tool is listed twice. Keep one.');
    given.push({ target, headers, at });
  }

  // The audit event needs the id first. Should another request make the contact in between, the upsert finds it.
  const where = { organizationId_sourceId: { organizationId, sourceId } };
  const id = (await runtime.db.contact.findUnique({ where, select: { id: true } }))?.id ?? newId('contact');
  const saved = await commit(id, async (tx) => {
    const contact = await tx.contact.upsert({
      where,
      create: { id, organizationId, sourceId, name: name || sourceId, metadata: {} },
      update: { name: name || undefined },
      select: { id: true, tokenVersion: true },
    });
    for (const credential of given) await store(tx, runtime.keyring, contact.id, credential);
    return contact;
  });
  runtime.changes.emit('contact', saved.id);
  return sessionOf(scope, saved, inboxId);
}
