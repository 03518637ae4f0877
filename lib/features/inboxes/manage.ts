import type { Prisma } from '@/lib/platform/database/generated/client';
import { fieldError, notFound } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { matching, pageWindow, type Rows } from '../paging';
import type { Scope } from '../scope';
import { siteOrigin } from './origins';
import type { CreateInboxInput, Inbox, ListInboxesInput, UpdateInboxInput } from './schemas';

const VISITOR_RETENTION_DAYS = 90;
const include = { agent: { select: { name: true } } } satisfies Prisma.InboxInclude;

function present({ agent, ...row }: Prisma.InboxGetPayload<{ include: typeof include }>): Inbox {
  return {
    ...row,
    agentName: agent.name,
    allowedOrigins: row.allowedOrigins as string[],
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  };
}

export async function getInbox({ runtime, organizationId }: Scope, id: string): Promise<Inbox> {
  const row = await runtime.db.inbox.findFirst({ where: { id, organizationId }, include });
  if (!row) throw notFound('inbox');
  return present(row);
}

export async function listInboxes(
  { runtime: { db }, organizationId }: Scope,
  input: ListInboxesInput,
): Promise<Rows<Inbox>> {
  const where = { organizationId, agentId: input.agentId, ...matching(input.search, 'name') };
  const orderBy = [{ [input.sort]: input.order }, { id: input.order }];
  const rows = await db.inbox.findMany({ where, orderBy, include, ...pageWindow(input) });
  return { count: await db.inbox.count({ where }), results: rows.map(present) };
}

async function checkAgent({ runtime, organizationId }: Scope, id: string | undefined): Promise<void> {
  if (id && (await runtime.db.agent.count({ where: { id, organizationId } })) === 0)
    throw fieldError('agentId', 'There is no such agent in this organization.', 'NOT_FOUND');
}

function originsOf(given: string[]): string[] {
  return [...new Set(given.filter((text) => text.trim()).map((text) => siteOrigin(text, 'allowedOrigins')))];
}

/** Who can reach the agent is what a reader of the trail wants to know. */
function exposure({ isActive, allowsAnonymous, needsOwnToken, allowedOrigins }: Inbox) {
  return { isActive, allowsAnonymous, needsOwnToken, allowedOrigins };
}

/** Tokens that name no inbox are made for some audience. A second one, such as staff, must not be open to them. */
async function isForOthers(
  { runtime, organizationId }: Scope,
  agentId: string,
  origins: string[],
): Promise<boolean> {
  const inboxes = await runtime.db.inbox.findMany({ where: { organizationId } });
  const hosts = new Set(origins.map((origin) => new URL(origin).hostname));
  const isAlike = (inbox: (typeof inboxes)[number]): boolean =>
    inbox.agentId === agentId ||
    (inbox.allowedOrigins as string[]).some((origin) => hosts.has(new URL(origin).hostname));
  return inboxes.length > 0 && !inboxes.some((inbox) => !inbox.needsOwnToken && isAlike(inbox));
}

export async function createInbox(scope: Scope, input: CreateInboxInput): Promise<Inbox> {
  await checkAgent(scope, input.agentId);
  const id = newId('inbox');
  const allowedOrigins = originsOf(input.allowedOrigins ?? []);
  const { visitorRetentionDays = VISITOR_RETENTION_DAYS } = input;
  const needsOwnToken = input.needsOwnToken ?? (await isForOthers(scope, input.agentId, allowedOrigins));
  const data = {
    ...input,
    id,
    organizationId: scope.organizationId,
    allowedOrigins,
    needsOwnToken,
    visitorRetentionDays,
  };
  return scope.commit(id, async (tx) => present(await tx.inbox.create({ data, include })), exposure);
}

export async function updateInbox(scope: Scope, { id, ...input }: UpdateInboxInput): Promise<Inbox> {
  await getInbox(scope, id);
  await checkAgent(scope, input.agentId);
  const data = { ...input, allowedOrigins: input.allowedOrigins && originsOf(input.allowedOrigins) };
  const where = { id, organizationId: scope.organizationId };
  return scope.commit(id, async (tx) => present(await tx.inbox.update({ where, data, include })), exposure);
}

/** Contacts' conversations stay on their pages. Visitors' go, since nobody could find them again. */
export async function deleteInbox({ organizationId, commit }: Scope, id: string): Promise<void> {
  await commit(id, async (tx) => {
    const { count } = await tx.inbox.deleteMany({ where: { id, organizationId } });
    if (count === 0) throw notFound('inbox');
    await tx.conversation.deleteMany({ where: { organizationId, inboxId: id, contactId: null } });
  });
}
