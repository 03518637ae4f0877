import { useQuery } from '@tanstack/react-query';
import { agentChoices, toolChoices } from '@/components/chat/choices';
import { queries } from '@/lib/console/api';

const FRESH_MS = 60_000;

interface Choice {
  value: string;
  label: string;
}

/** Every tool and agent, for the filters. They load after the page, which is quicker without them. */
export function useChoices(): { tools?: Choice[]; agents?: Choice[] } {
  const tools = useQuery({ ...toolChoices(queries), staleTime: FRESH_MS }).data;
  const agents = useQuery({ ...agentChoices(queries), staleTime: FRESH_MS }).data;
  return {
    tools: tools?.map(({ id, displayName }) => ({ value: id, label: displayName })),
    agents: agents
      ?.map(({ id, name }) => ({ value: id, label: name }))
      .toSorted((a, b) => a.label.localeCompare(b.label)),
  };
}
