import { loadAgent } from '@/lib/features/agents/store';
import { schemaForModel } from '@/lib/features/attachments/for-calls';
import { auditActingAs } from '@/lib/features/contacts/asker';
import type { Scope } from '@/lib/features/scope';
import { askerFor } from '../person';
import type { AgentCatalog, ReadAgentCatalogInput } from '../schemas';
import { gatherTools } from './gather';

export async function readAgentCatalog(scope: Scope, input: ReadAgentCatalogInput): Promise<AgentCatalog> {
  const { runtime, organizationId } = scope;
  const agent = await loadAgent(runtime, organizationId, input.id);
  const asker = { ...(await askerFor(scope, input)), agent };
  await auditActingAs(scope, asker, 'contact.catalog_listed');
  const { callable, missing, notOffered } = await gatherTools({ runtime, organizationId, asker }, agent);
  const results = callable.map(({ target, entry, modelName, isStandIn = false }) => ({
    toolId: target.id,
    toolName: target.displayName,
    name: entry.name,
    modelName,
    description: isStandIn ? target.description : (entry.definition.description ?? ''),
    inputSchema: schemaForModel(agent, entry.definition),
    destructive: entry.destructive,
    hasCard: entry.cardUri !== null,
    isStandIn,
  }));
  return { results, missing, notOffered };
}
