import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Visit } from '@/components/chat/visit';
import type { AgentCatalog } from '@/lib/chat/schemas';
import { queries } from '@/lib/console/api';

export type CatalogEntry = AgentCatalog['results'][number];
export type CatalogQuery = UseQueryResult<AgentCatalog, unknown>;

export function useCatalog({ agent, contact, anonymous }: Visit['place'], enabled: boolean): CatalogQuery {
  return useQuery(
    queries.agents.catalog.queryOptions({
      input: { id: agent, contactId: contact, isAnonymous: anonymous },
      enabled,
      // Each listing as a contact is an audit event.
      refetchOnWindowFocus: contact === null,
      meta: { manual: true },
    }),
  );
}
