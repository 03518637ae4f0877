import { useQuery } from '@tanstack/react-query';
import { api, queries } from '@/lib/console/api';
import type { Page, PageInput } from '@/lib/features/schemas';

const FRESH_MS = 60_000;

interface Choice {
  value: string;
  label: string;
}

async function everyRow<Row>(list: (input: PageInput) => Promise<Page<Row>>): Promise<Row[]> {
  const rows: Row[] = [];
  for (let page = 1; ; page++) {
    const { results, next } = await list({ page, pageSize: 100 });
    rows.push(...results);
    if (!next) return rows;
  }
}

/** Every tool and agent, for the filters. They load after the page, which is quicker without them. */
export function useChoices(): { tools: Choice[]; agents: Choice[] } {
  const tools = useQuery({
    queryKey: [...queries.tools.list.key(), 'choices'],
    staleTime: FRESH_MS,
    queryFn: () => everyRow((input) => api.tools.list({ ...input, sort: 'displayName', order: 'asc' })),
  });
  const agents = useQuery({
    queryKey: [...queries.agents.list.key(), 'choices'],
    staleTime: FRESH_MS,
    queryFn: () => everyRow((input) => api.agents.list({ ...input, sort: 'name', order: 'asc' })),
  });
  return {
    tools: tools.data?.map(({ id, displayName }) => ({ value: id, label: displayName })) ?? [],
    agents: agents.data?.map(({ id, name }) => ({ value: id, label: name })) ?? [],
  };
}
