import { expect } from 'vitest';
import { signIn } from '../members/people';
import type { Instance } from '../support/instance';
import { STORED, type Servers } from './servers';

/** The upload that was sent in the first conversation. */
export async function storedUpload({ api }: Pick<Instance, 'api'>) {
  const { conversationId } = (await api.get('/executions?source=agent')).body.results[0];
  return (await api.get(`/attachments?conversationId=${conversationId}`)).body.results[0];
}

/** Uses all that `fill` has stored: each secret has to reach its server. The servers must be newly started. */
export async function expectAllToWork(instance: Instance, { orders, model, desk, crm }: Servers) {
  const { api } = instance;
  const list = async (path: string): Promise<any[]> => (await api.get(path)).body.results;
  const tools = Object.fromEntries((await list('/tools')).map(({ displayName, id }) => [displayName, id]));
  const [{ id: contactId, metadata }] = await list('/contacts');
  expect(JSON.stringify(metadata)).toBe(JSON.stringify(STORED.metadata));
  expect(await (await signIn(instance, 'tester@example.com')).console().viewer.get()).toMatchObject({
    role: 'tester',
  });
  expect(await list('/executions')).toMatchObject([
    { serverToolName: 'get_order', status: 'ok', credits: 1 },
  ]);
  expect((await api.get('/credits')).body).toMatchObject({ balance: 999, writePrice: 5 });

  await api.create(`/tools/${tools.Orders}/call`, { name: 'get_order', contactId });
  expect(orders.received('tools/call')).toMatchObject([
    {
      path: expect.stringContaining(new URL(STORED.ordersUrl).search),
      headers: { 'x-key': STORED.header, 'x-own': STORED.credential },
    },
  ]);

  for (const [provider, toolId, holder, user] of [
    [desk, tools.Desk, { contactId }, 'contact'],
    [crm, tools.CRM, {}, 'organization'],
  ] as const) {
    const whoami = async () =>
      (await api.create(`/tools/${toolId}/call`, { name: 'whoami', ...holder })).modelText;
    expect([await whoami(), provider.counts.refreshes]).toEqual([user, 0]);
    provider.expireTokens();
    expect([await whoami(), provider.counts.refreshes]).toEqual([user, 1]);
    await api.create(`/tools/${toolId}/authorize`, holder);
    expect(provider.counts.registrations).toBe(0);
  }

  const file = await storedUpload(instance);
  expect(await (await fetch(instance.url + new URL(file.url).pathname)).text()).toBe(STORED.upload);

  const path = `/conversations/${file.conversationId}`;
  const { messages } = (await api.get(path)).body;
  const [shown, waiting] = messages
    .flatMap(({ parts }: any) => parts)
    .filter(({ type }: any) => type === 'call');
  expect((await api.get(`${path}/cards/${shown.id}`)).body).toEqual({ html: STORED.cardHtml });
  expect(await api.create(`${path}/pending/${waiting.id}`, { accept: true })).toMatchObject({
    status: 'done',
    content: expect.stringContaining('A-1 is cancelled'),
  });
  expect(model.requests).toMatchObject([{ headers: { authorization: `Bearer ${STORED.modelKey}` } }]);
}
