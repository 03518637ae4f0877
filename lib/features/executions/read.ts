import { searchExecutions } from '@/lib/platform/database/execution-search';
import type { Execution as ExecutionRow, Prisma } from '@/lib/platform/database/generated/client';
import { notFound } from '@/lib/platform/errors';
import { parseExact } from '@/lib/platform/exact-json';
import { between } from '../moments';
import { literally, matching, pageWindow, type Rows } from '../paging';
import type { Scope } from '../scope';
import type { Execution, ExecutionFilters, ListExecutionsInput } from './schemas';

export function presentExecution({
  organizationId: _organization,
  actorId: _actor,
  ...row
}: ExecutionRow): Execution {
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

export async function getExecution({ runtime, organizationId }: Scope, id: string): Promise<Execution> {
  const row = await runtime.db.execution.findFirst({ where: { id, organizationId } });
  if (!row) throw notFound('execution');
  return presentExecution(row);
}

export async function listExecutions(
  { runtime: { longReads: db }, organizationId }: Scope,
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
  return { count, results: rows.map(presentExecution) };
}
