import { searchExecutions } from '@/lib/platform/database/execution-search';
import type { Execution as ExecutionRow, Prisma } from '@/lib/platform/database/generated/client';
import { notFound } from '@/lib/platform/errors';
import { parseExact } from '@/lib/platform/exact-json';
import { roleCovers } from '../members/roles';
import { between } from '../moments';
import { literally, matching, pageWindow, type Rows } from '../paging';
import type { Actor, Scope } from '../scope';
import type { Execution, ExecutionFilters, ListExecutionsInput } from './schemas';

export type ReadableRow = ExecutionRow & Pick<Execution, 'isWithheld'>;

/** The ids of members and of anonymous visitors. */
const A_PERSON = /^(user|visitor)_/;
const NO_CONTENT = { input: 'null', output: null, error: null, inputCut: false, outputCut: false };

/** Below `admin` nobody can act as another person or read their conversations, and the log is no way around that. */
export function readableBy(actor: Actor, row: ExecutionRow): ReadableRow {
  const isAnothers = row.contactId !== null || (row.actorId !== actor.id && A_PERSON.test(row.actorId));
  const isWithheld = isAnothers && !roleCovers(actor.role, 'admin');
  return { ...row, ...(isWithheld && NO_CONTENT), isWithheld };
}

export function presentExecution({
  organizationId: _organization,
  actorId: _actor,
  ...row
}: ReadableRow): Execution {
  return {
    ...row,
    input: row.inputCut ? row.input : parseExact(row.input),
    output: row.outputCut || row.output === null ? row.output : parseExact(row.output),
    createdAt: row.createdAt.toISOString(),
  };
}

export function executionsWhere(
  organizationId: string,
  filters: ExecutionFilters,
): Prisma.ExecutionWhereInput {
  const { toolId, agentId, contactId, conversationId, status, source } = filters;
  return {
    organizationId,
    toolId,
    agentId,
    contactId,
    conversationId,
    status,
    source,
    ...matching(filters.search, 'serverToolName'),
    createdAt: between(filters),
  };
}

export async function getExecution(
  { runtime, actor, organizationId }: Scope,
  id: string,
): Promise<Execution> {
  const row = await runtime.db.execution.findFirst({ where: { id, organizationId } });
  if (!row) throw notFound('execution');
  return presentExecution(readableBy(actor, row));
}

export async function listExecutions(
  { runtime: { longReads: db }, actor, organizationId }: Scope,
  input: ListExecutionsInput,
): Promise<Rows<Execution>> {
  const { count, ids } = await searchExecutions(db, {
    ...input,
    ...pageWindow(input),
    organizationId,
    namePart: input.search ? literally(input.search) : undefined,
    createdAt: between(input),
  });
  const rows = await db.execution.findMany({
    where: { id: { in: ids } },
    orderBy: [{ [input.sort]: input.order }, { id: input.order }],
  });
  return { count, results: rows.map((row) => presentExecution(readableBy(actor, row))) };
}
