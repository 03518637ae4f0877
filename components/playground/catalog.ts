import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { AgentCatalog } from '@/lib/chat/schemas';
import { queries } from '@/lib/console/api';

export type CatalogEntry = AgentCatalog['results'][number];
export type CatalogQuery = UseQueryResult<AgentCatalog, unknown>;

export function useCatalog(agentId: string): CatalogQuery {
  return useQuery(queries.agents.catalog.queryOptions({ input: { id: agentId }, meta: { manual: true } }));
}
