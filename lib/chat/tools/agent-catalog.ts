import { loadAgent } from '@/lib/features/agents/store';
import type { Scope } from '@/lib/features/scope';
import type { AgentCatalog } from '../schemas';
import { gatherTools } from './gather';

export async function readAgentCatalog(
  { runtime, organizationId }: Scope,
  agentId: string,
): Promise<AgentCatalog> {
  const agent = await loadAgent(runtime, organizationId, agentId);
  const { callable, missing } = await gatherTools({ runtime, organizationId }, agent);
  const results = callable.map(({ target, entry, modelName }) => ({
    toolId: target.id,
    toolName: target.displayName,
    name: entry.name,
    modelName,
    description: entry.definition.description ?? '',
    inputSchema: entry.definition.inputSchema,
    destructive: entry.destructive,
    hasCard: entry.cardUri !== null,
  }));
  return { results, missing };
}
