import type { RouterUtils } from '@orpc/tanstack-query';
import type { QueryKey } from '@tanstack/react-query';
import type { ApiClient } from '@/lib/api/router';
import type { ChatAgent } from '@/lib/chat/schemas';
import type { Agent } from '@/lib/features/agents/schemas';
import type { Model } from '@/lib/features/models/schemas';
import type { Tool } from '@/lib/features/tools/schemas';

const PAGE_SIZE = 100;

type Queries = RouterUtils<ApiClient>;
type ReadPage<Row> = (paging: {
  page: number;
  pageSize: number;
}) => Promise<{ count: number; results: Row[] }>;

interface Choices<Row> {
  queryKey: QueryKey;
  queryFn: () => Promise<Row[]>;
}

/** A whole list, for a picker. It takes `queries` so that the server can prefetch it too. */
function everyPage<Row extends { id: string }>(name: string, read: ReadPage<Row>): Choices<Row> {
  return {
    queryKey: ['choices', name],
    async queryFn() {
      const first = await read({ page: 1, pageSize: PAGE_SIZE });
      const length = Math.max(Math.ceil(first.count / PAGE_SIZE) - 1, 0);
      const rest = await Promise.all(
        Array.from({ length }, (_, index) => read({ page: index + 2, pageSize: PAGE_SIZE })),
      );
      // A row that moved between two pages while they loaded is listed once.
      return [
        ...new Map([first, ...rest].flatMap(({ results }) => results).map((row) => [row.id, row])).values(),
      ];
    },
  };
}

export const chatAgentChoices = ({ conversations }: Queries): Choices<ChatAgent> =>
  everyPage('chat agents', (paging) => conversations.agents.call(paging));

/** The one edited last comes first. */
export const agentChoices = ({ agents }: Queries): Choices<Agent> =>
  everyPage('agents', (paging) => agents.list.call({ ...paging, sort: 'updatedAt' }));

export const modelChoices = ({ models }: Queries): Choices<Model> =>
  everyPage('models', (paging) => models.list.call(paging));

export const toolChoices = ({ tools }: Queries): Choices<Tool> =>
  everyPage('tools', (paging) => tools.list.call({ ...paging, sort: 'displayName', order: 'asc' }));
