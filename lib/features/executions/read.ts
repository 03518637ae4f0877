import type { Execution as ExecutionRow, Prisma } from '@/lib/platform/database/generated/client';
import { notFound } from '@/lib/platform/errors';
import { parseExact } from '@/lib/platform/exact-json';
import { between } from '../moments';
import { matching, pageWindow, type Rows } from '../paging';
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
  const where = executionsWhere(organizationId, input);
  const orderBy = [{ [input.sort]: input.order }, { id: input.order }];
  const rows = await db.execution.findMany({ where, orderBy, ...pageWindow(input) });
  // A search that finds little has just read the whole log, and counting would read it again.
  const isAll = input.page === 1 && rows.length < input.pageSize;
  return {
    count: isAll ? rows.length : await db.execution.count({ where }),
    results: rows.map(presentExecution),
  };
}
