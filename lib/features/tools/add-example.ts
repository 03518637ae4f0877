import { createAgent } from '../agents/save';
import type { Scope } from '../scope';
import { EXAMPLE_URL } from './example-server';
import { toolUrls } from './read';
import { createTool } from './save';

const SLUG = 'order-assistant';

/** Adds the example tool and an agent that uses it, or finds the ones that were added before. */
export async function addExample(scope: Scope): Promise<{ toolId: string; agentId: string }> {
  const { runtime, organizationId } = scope;
  const { id: toolId } =
    (await toolUrls(scope)).find(({ url }) => url.origin === EXAMPLE_URL.origin) ??
    (await createTool(scope, {
      displayName: 'Orders (example)',
      name: 'orders',
      description: 'A small order system that ships with Patchbay.',
      mcpUrl: EXAMPLE_URL.href,
    }));

  const agents = await runtime.db.agent.findMany({
    where: { organizationId },
    include: { tools: true },
    orderBy: { id: 'asc' },
  });
  const user = agents.find(({ tools }) => tools.some((tool) => tool.toolId === toolId));
  if (user) return { toolId, agentId: user.id };

  let slug = SLUG;
  for (let suffix = 2; agents.some((agent) => agent.slug === slug); suffix++) slug = `${SLUG}-${suffix}`;
  const model = await runtime.db.model.findFirst({ where: { organizationId }, orderBy: { id: 'asc' } });
  const agent = await createAgent(scope, {
    name: 'Order assistant',
    slug,
    modelId: model?.id,
    instructions:
      'You help customers with their orders. Look an order up before you answer, and keep answers short.',
    tools: [{ toolId }],
  });
  return { toolId, agentId: agent.id };
}
