import { startMcpServer } from '../../test/support/mcp-servers';
import type { RestClient } from '../../test/support/rest-client';

const LONG_NAME = 'Warehouse stock and fulfilment for Europe, the Middle East and Africa (staging copy)';
const LONG_WORD = 'eu_west_fulfilment_reconciliation_service_0123456789abcdef0123';
const STOCK_TOOLS = [
  { name: 'get_stock', description: 'Counts the units of one product in each warehouse.' },
  { name: 'create_reservation', description: 'Holds units for an order.' },
  { name: `list_${LONG_WORD}`.slice(0, 64), description: 'Lists the differences found last night.' },
  { name: 'delete_reservation', description: 'Releases held units for good.' },
];

/** An organization in use: some of everything, with failures and with names that are too long. Answers the ids. */
export async function fillOrganization(api: RestClient, modelUrl: string) {
  const stock = await startMcpServer(STOCK_TOOLS);
  const add = async (path: string, body: object): Promise<string> => (await api.create(path, body)).id;
  const standIn = {
    provider: 'openai_compatible',
    model: 'stand-in',
    baseUrl: modelUrl,
    contextWindow: 32_000,
  };

  await api.patch('/credits', { enforced: true, balance: 1000, writePrice: 5 });
  const model = await add('/models', { ...standIn, name: 'Local model' });
  const { toolId: tool, agentId: agent } = await api.create('/tools/example', {});
  const { toolId: oauthTool } = await api.create('/tools/example', { mode: 'oauth' });
  await add('/models', { ...standIn, name: LONG_NAME, model: LONG_WORD });
  const longTool = await add('/tools', {
    displayName: LONG_NAME,
    name: 'stock',
    mcpUrl: stock.url,
    rawMcpHeader: { 'X-Key': 'stock-key-0123456789', 'X-Customer': '{{contact_id}}' },
  });
  const longAgent = await add('/agents', {
    name: LONG_NAME,
    slug: 'warehouse',
    modelId: model,
    tools: [{ toolId: tool }, { toolId: longTool }],
  });
  const entry = await add('/mcp/private-registry', {
    name: LONG_NAME,
    remoteMcpUrl: stock.url,
    authType: 'service_account',
    cspAllowedOrigins: ['https://cdn.example.com'],
  });
  const inbox = await add('/inboxes', {
    name: 'Shop help',
    agentId: agent,
    allowedOrigins: ['https://shop.example.com'],
    allowsAnonymous: true,
    greeting: 'Hello! Ask me about your orders.',
  });
  await add('/inboxes', { name: LONG_NAME, agentId: longAgent });
  await add('/contacts', { name: 'Customer C', sourceId: 'user-1' });
  const { contactId: contact } = await api.create('/setup-contact-credentials', {
    name: LONG_NAME,
    sourceId: LONG_WORD,
    inboxId: inbox,
    mcpCredentials: [{ toolId: longTool, headers: { Authorization: 'Bearer customer-token-0123456789' } }],
  });
  await add('/api-keys', { name: LONG_NAME, role: 'admin' });
  const { url: invitationUrl } = await api.create('/members', { email: `${LONG_WORD}@example.com` });
  await api.create('/organizations', { name: LONG_NAME, ownerEmail: 'owner@example.com' });

  const ask = (content: string) =>
    api.create(`/agents/${agent}/completions`, { message: { content }, contactId: contact });
  await ask('Where is my order Z-9?');
  const { conversationId: conversation } = await ask('Where is my order A-1001?');
  const call = (name: string) => api.post(`/tools/${longTool}/call`, { name, contactId: contact });
  for (const { name } of STOCK_TOOLS) await call(name);
  await stock.close();
  await call('get_stock');

  const newest = async (path: string): Promise<string> => (await api.get(path)).body.results[0].id;
  return {
    tool,
    oauthTool,
    longTool,
    model,
    agent,
    longAgent,
    entry,
    inbox,
    contact,
    conversation,
    execution: await newest('/executions?status=ok&source=agent'),
    failedExecution: await newest('/executions'),
    auditEvent: await newest('/audit-events'),
    invitationToken: new URL(invitationUrl).searchParams.get('token')!,
  };
}

export type Filled = Awaited<ReturnType<typeof fillOrganization>>;
