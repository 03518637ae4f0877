import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { api, queries } from '@/lib/console/api';
import type { Catalog, Tool } from '@/lib/features/tools/schemas';

export type CatalogQuery = UseQueryResult<Catalog, unknown>;
type ToolChanges = Parameters<typeof api.tools.update>[0];

/** Reading a catalog asks the server, so it is repeated only on request and when `version` changes. */
export function useServerTools(id: string, contactId: string | null, version?: string): CatalogQuery {
  const { serverTools } = queries.tools;
  const input = { id, contactId: contactId ?? undefined };
  return useQuery(
    serverTools.queryOptions({
      input,
      queryKey: [...serverTools.queryKey({ input }), version, contactId],
      // One contact's catalog must not stand in for another's.
      placeholderData: (shown, before) => (before?.queryKey.at(-1) === contactId ? shown : undefined),
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
      meta: { manual: true },
    }),
  );
}

/** Puts a tool that was just saved on screen, without reading it again. */
export function useShowTool(): (tool: Tool) => Promise<Tool> {
  const client = useQueryClient();
  return async (tool) => {
    const queryKey = queries.tools.get.queryKey({ input: { id: tool.id } });
    await client.cancelQueries({ queryKey });
    client.setQueryData(queryKey, tool);
    return tool;
  };
}

export function useSaveTool(id: string): (changes: Omit<ToolChanges, 'id'>) => Promise<Tool> {
  const show = useShowTool();
  return async (changes) => show(await api.tools.update({ id, ...changes }));
}
