import { refusalFor } from '@/lib/calls/rules/allowlist';
import { gatherTools } from '@/lib/chat/tools/gather';
import { loadAgent } from '../agents/store';
import type { Scope } from '../scope';
import type { Exposure } from './schemas';

/** What a stranger could have the agent call, or call through one of its cards. The servers are asked as one. */
export async function readExposure({ runtime, organizationId }: Scope, agentId: string): Promise<Exposure> {
  const agent = await loadAgent(runtime, organizationId, agentId);
  const { callable, withheld, missing, notOffered } = await gatherTools(
    { runtime, organizationId, asker: { agent } },
    agent,
  );
  const forCards = withheld.filter(({ target, entry }) => {
    const selection = agent.tools.find(({ toolId }) => toolId === target.id)?.serverTools;
    return refusalFor(entry, { selection, audience: 'app' }) === null;
  });
  const results = [...callable.filter(({ isStandIn }) => !isStandIn), ...forCards].map(
    ({ target, entry }) => ({
      toolId: target.id,
      toolName: target.displayName,
      name: entry.name,
      description: entry.definition.description ?? '',
      readOnly: entry.definition.annotations?.readOnlyHint === true,
      destructive: entry.destructive,
      onlyFromCards: !entry.visibility.includes('model'),
    }),
  );
  const named = (tools: typeof missing) =>
    tools.map(({ toolId, toolName }) => ({ id: toolId, name: toolName }));
  return { results, unknown: named(missing), notOffered: named(notOffered) };
}
