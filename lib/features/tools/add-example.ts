import { createAgent } from '../agents/save';
import { createContact } from '../contacts/manage';
import type { Scope } from '../scope';
import { createTool } from './create';
import { EXAMPLE_URLS, type ExampleMode } from './example-server';
import { toolUrls } from './read';
import type { CreateToolInput } from './schemas';

interface Example {
  tool: Omit<CreateToolInput, 'mcpUrl'>;
  agent: { name: string; slug: string };
  contacts: { name: string; sourceId: string }[];
}

const EXAMPLES: Record<ExampleMode, Example> = {
  plain: {
    tool: {
      displayName: 'Orders (example)',
      name: 'orders',
      description: 'A small order system that ships with Patchbay.',
    },
    agent: { name: 'Order assistant', slug: 'order-assistant' },
    contacts: [],
  },
  oauth: {
    tool: {
      displayName: 'My orders (OAuth example)',
      name: 'my_orders',
      description:
        'The example order system behind OAuth. Each contact signs in and sees only their own orders.',
      authSubject: 'contact',
      // Its catalog cannot be read until someone has signed in.
      mcpAllowedTools: ['get_order_status'],
    },
    agent: { name: 'Account assistant', slug: 'account-assistant' },
    contacts: [
      { name: 'Customer A', sourceId: 'example-customer-a' },
      { name: 'Customer B', sourceId: 'example-customer-b' },
    ],
  },
};

/** Adds the example's tool, an agent that uses it and its contacts, or finds the ones that were added before. */
export async function addExample(
  scope: Scope,
  { mode }: { mode: ExampleMode },
): Promise<{ toolId: string; agentId: string; contactId: string | null }> {
  const { tool, agent, contacts } = EXAMPLES[mode];
  const { origin, href } = EXAMPLE_URLS[mode];
  const { id: toolId } =
    (await toolUrls(scope)).find(({ url }) => url.origin === origin) ??
    (await createTool(scope, { ...tool, mcpUrl: href }));
  const agentId = await agentFor(scope, toolId, agent);

  const contactIds: string[] = [];
  for (const contact of contacts) contactIds.push(await contactFor(scope, contact));
  return { toolId, agentId, contactId: contactIds[0] ?? null };
}

async function agentFor(scope: Scope, toolId: string, wanted: Example['agent']): Promise<string> {
  const { runtime, organizationId } = scope;
  const agents = await runtime.db.agent.findMany({
    where: { organizationId },
    include: { tools: true },
    orderBy: { id: 'asc' },
  });
  const user = agents.find(({ tools }) => tools.some((tool) => tool.toolId === toolId));
  if (user) return user.id;

  let { slug } = wanted;
  for (let suffix = 2; agents.some((agent) => agent.slug === slug); suffix++)
    slug = `${wanted.slug}-${suffix}`;
  const model = await runtime.db.model.findFirst({ where: { organizationId }, orderBy: { id: 'asc' } });
  const agent = await createAgent(scope, {
    name: wanted.name,
    slug,
    modelId: model?.id,
    instructions:
      'You help customers with their orders. Look an order up before you answer, and keep answers short.',
    tools: [{ toolId }],
  });
  return agent.id;
}

async function contactFor(scope: Scope, contact: Example['contacts'][number]): Promise<string> {
  const { runtime, organizationId } = scope;
  const existing = await runtime.db.contact.findFirst({
    where: { organizationId, sourceId: contact.sourceId },
  });
  return (existing ?? (await createContact(scope, contact))).id;
}
