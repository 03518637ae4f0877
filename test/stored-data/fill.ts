import { uploadForm } from '../files/samples';
import { accept, signIn } from '../members/people';
import { loopbackCertificate } from '../support/certificate';
import type { Instance } from '../support/instance';
import { openCallback } from '../support/oauth-server';
import { ADMIN } from '../support/rest-client';
import { STORED, type Servers } from './servers';

async function addPeople(instance: Instance) {
  const { api, host } = instance;
  const { sessionId } = await signIn(instance);
  await host.oidc!.admit(
    { sub: 'operator', email: ADMIN.email, email_verified: true },
    { kind: 'link', sessionId },
  );
  await accept(instance, await api.create('/members', { email: 'tester@example.com', role: 'tester' }));
  await api.create('/members', { email: 'invited@example.com', role: 'member' });
  await api.create('/organizations', { name: 'Second', ownerEmail: 'owner@example.com' });
}

async function addGrants({ api, url }: Instance, { desk, crm }: Servers, contactId: string) {
  await api.create('/mcp/private-registry', {
    name: 'CRM',
    remoteMcpUrl: crm.url,
    authType: 'oauth',
    oauthClientId: STORED.clientId,
    oauthClientSecret: STORED.clientSecret,
  });
  for (const [displayName, provider, holder] of [
    ['Desk', desk, { contactId }],
    ['CRM', crm, {}],
  ] as const) {
    const authSubject = 'contactId' in holder ? 'contact' : 'shared';
    const { id } = await api.create('/tools', { displayName, mcpUrl: provider.url, authSubject });
    const back = await provider.signIn((await api.create(`/tools/${id}/authorize`, holder)).url);
    const { code } = (await openCallback(url + back.pathname + back.search)).body;
    await api.create(`/tools/${id}/authorize/confirm`, { ...holder, code });
    // A flow that nobody finishes.
    await api.create(`/tools/${id}/authorize`, holder);
  }
}

async function addChats(instance: Instance, { model }: Servers, toolId: string, contactId: string) {
  const { api } = instance;
  const { id: modelId } = await api.create('/models', {
    name: 'Model',
    provider: 'openai',
    model: 'stand-in',
    contextWindow: 100_000,
    baseUrl: STORED.modelUrl,
    apiKey: STORED.modelKey,
  });
  const agent = { name: 'Helper', slug: 'helper', modelId, toolOutputRatio: 1 / 3, tools: [{ toolId }] };
  const { id: agentId } = await api.create('/agents', agent);
  await api.create('/inboxes', { name: 'Support', agentId, allowedOrigins: ['https://shop.example.com'] });
  await api.create('/api-keys', { name: 'Gateway', role: 'gateway', agentIds: [agentId] });

  const { id: conversation } = await api.create('/conversations', { agentId, contactId });
  const ask = (message: object) => api.create(`/agents/${agentId}/completions`, { conversation, message });
  const file = (await uploadForm(instance, STORED.upload, 'receipt.txt')).body;
  model.script(
    { calls: [{ name: 'get_order', arguments: { order: 'A-1' } }] },
    { text: 'It is on its way.' },
  );
  await ask({ content: 'Where is A-1?', attachments: [file.id] });
  // It ends with a call that waits for approval.
  model.script({ calls: [{ name: 'cancel_order', arguments: { order: 'A-1' } }] });
  await ask({ content: 'Cancel it.' });
}

/** Fills every table and every sealed column of a new instance, through the interfaces that users have. */
export async function fill(instance: Instance, servers: Servers) {
  const { api } = instance;
  const credits = `/organizations/${(await api.get('/organization')).body.id}/credits`;
  await api.create(`${credits}/top-ups`, { amount: 1000, note: 'First' });
  await api.patch(credits, { enforced: true, writePrice: 5 });
  await addPeople(instance);
  const { cert: certificate } = await loopbackCertificate({ hostname: 'inner.test' });
  await api.create('/certificate-exceptions', { hostname: 'inner.test', trust: 'pinned', certificate });

  const { id: toolId } = await api.create('/tools', {
    displayName: 'Orders',
    mcpUrl: STORED.ordersUrl,
    rawMcpHeader: { 'X-Key': STORED.header },
    mcpAllowedTools: ['get_order', 'cancel_order'],
  });
  const contact = { name: 'Customer 顧客', sourceId: 'customer-1', metadata: STORED.metadata };
  const { id: contactId } = await api.create('/contacts', contact);
  await api.create(`/contacts/${contactId}/mcp-credentials`, {
    toolId,
    headers: { 'X-Own': STORED.credential },
  });
  await addGrants(instance, servers, contactId);
  await addChats(instance, servers, toolId, contactId);
}
