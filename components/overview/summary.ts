import type { RouterUtils } from '@orpc/tanstack-query';
import { shownStatus } from '@/components/tools/status';
import type { ApiClient } from '@/lib/api/router';
import type { Tool } from '@/lib/features/tools/schemas';

type Queries = RouterUtils<ApiClient>;

export interface Trouble extends Pick<Tool, 'id' | 'displayName' | 'lastError' | 'changedCount'> {
  kind: 'unreachable' | 'needs_authorization' | 'changed';
}

export interface Summary {
  counts: Record<'tools' | 'models' | 'agents', number>;
  done: Record<'example' | 'model' | 'server' | 'chat', boolean>;
  troubles: Trouble[];
}

async function readAllTools(queries: Queries, page = 1): Promise<Tool[]> {
  const { results, next } = await queries.tools.list.call({ page, pageSize: 100 });
  return next ? [...results, ...(await readAllTools(queries, page + 1))] : results;
}

function troublesOf(tool: Tool): Trouble[] {
  const { id, displayName, lastError, changedCount } = tool;
  const status = shownStatus(tool);
  const facts = { id, displayName, lastError, changedCount };
  if (status === 'unreachable' || status === 'needs_authorization') return [{ ...facts, kind: status }];
  return status === 'connected' && changedCount > 0 ? [{ ...facts, kind: 'changed' }] : [];
}

async function readSummary(queries: Queries): Promise<Summary> {
  const onlyCount = { pageSize: 1 };
  const [tools, models, agents, conversations] = await Promise.all([
    readAllTools(queries),
    queries.models.list.call(onlyCount),
    queries.agents.list.call(onlyCount),
    queries.conversations.list.call(onlyCount),
  ]);
  return {
    counts: { tools: tools.length, models: models.count, agents: agents.count },
    done: {
      example: tools.some((tool) => tool.isExample),
      model: models.count > 0,
      server: tools.some((tool) => !tool.isExample),
      chat: conversations.count > 0,
    },
    troubles: tools.flatMap(troublesOf),
  };
}

/** One query for the server and the browser, each with its own client. */
export function summaryQuery(queries: Queries): { queryKey: string[]; queryFn: () => Promise<Summary> } {
  return { queryKey: ['overview'], queryFn: () => readSummary(queries) };
}
