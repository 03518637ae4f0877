import { expect, test } from 'vitest';
import { restClient } from '../support/rest-client';
import { addFixture, sharedInstance } from '../support/suite';
import { addContact, addGateway, textOf, wireClient } from './world';

const instance = sharedInstance();

test('a gateway key calls its agents and opens nothing else', async () => {
  const { api, url } = instance;
  const [mine, other] = [await addGateway(instance, []), await addGateway(instance, [])];
  expect((await mine.rpc('tools/list')).status).toBe(200);
  expect((await mine.as({ authorization: `api-key  ${mine.key} ` }).rpc('tools/list')).status).toBe(200);

  const refused = await other.as({ authorization: mine.authorization }).rpc('tools/list');
  const absent = await wireClient(`${url}/mcp/absent`, { authorization: mine.authorization }).rpc(
    'tools/list',
  );
  expect([refused.status, refused.text]).toEqual([404, absent.text]);
  for (const path of ['/viewer', '/organization', '/agents', '/api-keys'])
    expect((await restClient(url, mine.key).get(path)).status).toBe(403);

  const listed = await api.get(`/api-keys?agentId=${mine.agent.id}`);
  const { id, name, slug } = mine.agent;
  expect(listed.body).toMatchObject({
    count: 1,
    results: [
      {
        id: mine.keyId,
        role: 'gateway',
        agentIds: [id],
        agents: [{ id, name, slug }],
        mayActForContacts: true,
      },
    ],
  });
  expect(listed.text).not.toContain(mine.key);
  const events = (await api.get('/audit-events?action=api_key')).body.results;
  expect(events[1].details).toMatchObject({ role: 'gateway', agentIds: [id], mayActForContacts: true });
});

test('limits that would not hold are refused, and no key is made', async () => {
  const { api } = instance;
  const { agent } = await addGateway(instance, []);
  const foreign = await addGateway({ ...instance, ...(await instance.addOrganization()) }, []);
  const before = (await api.get('/api-keys')).body.count;
  for (const [fields, atFault] of [
    [{ role: 'gateway' }, 'agentIds'],
    [{ role: 'gateway', agentIds: [] }, 'agentIds'],
    [{ role: 'gateway', agentIds: [agent.id, foreign.agent.id] }, 'agentIds'],
    [{ role: 'admin', agentIds: [agent.id] }, 'agentIds'],
    [{ role: 'admin', mayActForContacts: false }, 'mayActForContacts'],
    [{ role: 'tester', mayActForContacts: true }, 'mayActForContacts'],
  ] as const) {
    const { status, body } = await api.post('/api-keys', { name: 'Client', ...fields });
    expect([status, Object.keys(body.data.fields)]).toEqual([400, [atFault]]);
  }
  expect((await api.get('/api-keys')).body.count).toBe(before);
  expect((await api.get(`/api-keys?agentId=${foreign.agent.id}`)).body.count).toBe(0);
  expect(
    await api.create('/api-keys', { name: 'Client', role: 'gateway', agentIds: [agent.id, ` ${agent.id}`] }),
  ).toMatchObject({ agentIds: [agent.id], mayActForContacts: false });
});

test('a key follows its agent to a new slug, and never passes to the next holder of a slug', async () => {
  const { api, url } = instance;
  const gateway = await addGateway(instance, []);
  const { id, slug } = gateway.agent;
  const moved = wireClient(`${url}/mcp/Moved/`, { authorization: gateway.authorization });
  const statuses = async () => [(await gateway.rpc('ping')).status, (await moved.rpc('ping')).status];
  expect(await statuses()).toEqual([200, 404]);
  await api.patch(`/agents/${id}`, { slug: 'moved' });
  await api.create('/agents', { name: 'Next', slug, tools: [] });
  expect(await statuses()).toEqual([404, 200]);

  await api.delete(`/agents/${id}`);
  expect(await statuses()).toEqual([404, 404]);
  expect((await api.get('/api-keys')).body.results[0]).toMatchObject({
    id: gateway.keyId,
    role: 'gateway',
    agentIds: [],
  });
});

test('a key with a role calls from tester up, and acts for contacts from admin up', async () => {
  const gateway = await addGateway(instance, []);
  const { header } = await addContact(instance);
  const statuses: Record<string, number[]> = {};
  for (const role of ['member', 'tester', 'admin']) {
    const client = await gateway.addKey({ role, agentIds: undefined });
    statuses[role] = [(await client.rpc('ping')).status, (await client.rpc('ping', {}, header)).status];
  }
  expect(statuses).toEqual({ member: [403, 403], tester: [200, 403], admin: [200, 200] });
});

test('two organizations with one slug each reach their own agent', async () => {
  async function answering(text: string) {
    const home = { ...instance, ...(await instance.addOrganization()) };
    const { tool } = await addFixture(home, [{ name: 'whose', run: () => text }]);
    return addGateway(home, [tool.id], { slug: 'support' });
  }
  for (const [gateway, text] of [
    [await answering('first'), 'first'],
    [await answering('second'), 'second'],
  ] as const)
    expect(textOf((await gateway.call('whose')).result)).toBe(text);
});

test('no key is 401, a foreign origin is 403, and a deleted key stops at once', async () => {
  const { tool, server } = await addFixture(instance, [{ name: 'get_order' }]);
  const gateway = await addGateway(instance, [tool.id]);
  const call = (headers = {}) => gateway.rpc('tools/call', { name: 'get_order' }, headers);
  for (const authorization of [undefined, 'Bearer', 'Bearer wrong', gateway.key, `Basic ${gateway.key}`]) {
    const { status, headers } = await call({ authorization });
    expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
  }
  for (const origin of ['https://other.example', 'null', `${instance.runtime.publicUrl}.other.example`]) {
    const { status, headers } = await call({ origin });
    expect([status, headers.get('access-control-allow-origin')]).toEqual([403, null]);
  }
  expect(server.received('tools/call')).toEqual([]);

  const inSession = { 'mcp-session-id': await gateway.initialize(), origin: instance.runtime.publicUrl };
  expect((await call(inSession)).status).toBe(200);
  await instance.api.delete(`/api-keys/${gateway.keyId}`);
  expect((await call(inSession)).status).toBe(401);
});
