import { expect, test } from 'vitest';
import { startInstance } from './support/instance';
import { ADMIN, restClient } from './support/rest-client';
import { addFixture, sharedInstance } from './support/suite';

const instance = sharedInstance();
const agent = (slug: string, more: object = {}) => ({ name: 'Agent', slug, tools: [], ...more });
const send = (path: string, init: RequestInit & { duplex?: string }) =>
  fetch(`${instance.url}/api/v1${path}`, {
    ...init,
    headers: { authorization: `bearer  ${ADMIN.apiKey}`, ...(init.headers as object) },
  });

test('create is 201, PATCH changes only what it is given, delete is 204, with or without a trailing slash', async () => {
  const created = await instance.api.post('/agents/', agent(' Helper ', { instructions: 'Be brief.' }));
  expect(created).toMatchObject({
    status: 201,
    body: { slug: 'helper', version: 1, toolOutputRatio: 0.8, maxSteps: 20 },
  });
  const path = `/agents/${created.body.id}/`;
  expect((await instance.api.patch(path, { name: 'Renamed' })).body).toMatchObject({
    name: 'Renamed',
    instructions: 'Be brief.',
    version: 2,
  });
  expect(await instance.api.delete(path)).toMatchObject({ status: 204, text: '' });
  expect((await instance.api.get(path)).body).toEqual({
    code: 'NOT_FOUND',
    message: 'There is no such agent in this organization.',
  });
});

test('bad input names each field at fault, and nothing is half saved', async () => {
  const { body } = await instance.api.post('/agents', { name: ' ', slug: 'no spaces', tools: [{}] });
  expect(body.code).toBe('BAD_REQUEST');
  expect(Object.keys(body.data.fields).toSorted()).toEqual(['name', 'slug', 'tools.0.toolId']);

  const { id } = await instance.api.create('/agents', agent('whole'));
  expect(
    (await instance.api.patch(`/agents/${id}`, { name: 'Half', tools: [{ toolId: 'tool_none' }] })).status,
  ).toBe(404);
  expect((await instance.api.get(`/agents/${id}`)).body).toMatchObject({ name: 'Agent', version: 1 });
  expect((await instance.api.post('/agents', agent('WHOLE'))).body.data.fields.slug).toMatch(/Another agent/);
  expect((await instance.api.get('/agents?pageSize=101')).status).toBe(400);
});

test('a misspelled field is refused instead of ignored', async () => {
  const { tool, call } = await addFixture(instance, [{ name: 'get_one' }]);
  const misspelled = await instance.api.post('/tools', {
    displayName: 'Typo',
    mcpUrl: tool.mcpUrl,
    mcpAllowedTool: ['get_one'],
  });
  expect(misspelled.body.data.fields).toEqual({ mcpAllowedTool: 'There is no such field.' });
  expect(
    (
      await instance.api.post(
        '/agents',
        agent('typo', { tools: [{ toolId: tool.id, serverTool: ['get_one'] }] }),
      )
    ).status,
  ).toBe(400);
  expect((await call('get_one', {}, { contactId: null })).status).toBe(200);
});

test("deleting a tool or a model raises its agents' versions", async () => {
  const { tool, path } = await addFixture(instance, [{ name: 'get_one' }]);
  const model = await instance.api.create('/models', {
    name: 'Model',
    provider: 'openai',
    model: 'any',
    contextWindow: 8000,
  });
  const { id } = await instance.api.create(
    '/agents',
    agent('user', { modelId: model.id, tools: [{ toolId: tool.id }] }),
  );
  expect((await instance.api.get(path)).body.agents).toEqual([{ id, name: 'Agent' }]);
  await Promise.all([instance.api.delete(path), instance.api.delete(`/models/${model.id}`)]);
  expect((await instance.api.get(`/agents/${id}`)).body).toMatchObject({
    tools: [],
    modelId: null,
    version: 3,
  });
});

test('JSON is read whatever its label, and anything else gets a clear error', async () => {
  const post = async (body: BodyInit, headers = {}) =>
    (await send('/agents', { method: 'POST', body, headers })).json();
  const asForm = { 'content-type': 'application/x-www-form-urlencoded' };
  expect((await post(`\uFEFF${JSON.stringify(agent('curl'))}\r\n`, asForm)).slug).toBe('curl');
  expect((await post('{"apiKey": secret}')).message).toBe('The request body is not valid JSON.');
  expect((await post('[]')).message).toMatch(/must be a JSON object/);
  expect((await post(Buffer.from('{"name":"é"}', 'latin1'))).message).toMatch(/not UTF-8/);
  expect((await post(`{"name":${'['.repeat(50_000)}${']'.repeat(50_000)}}`)).message).toMatch(
    /nested over the limit/,
  );
});

test('a body over 1 MB is refused, declared or not', async () => {
  const body = JSON.stringify(agent('big', { instructions: 'a'.repeat(1_100_000) }));
  for (const sent of [body, new Response(body).body]) {
    const response = await send('/agents', { method: 'POST', body: sent, duplex: 'half' });
    expect([response.status, (await response.json()).message]).toEqual([
      413,
      'The request body is over the limit of 1 MB.',
    ]);
  }
});

test('a key is shown once, cannot outrank its maker, and stops working when deleted', async () => {
  const { id, key } = await instance.api.create('/api-keys', { name: 'Admin', role: 'admin' });
  const admin = restClient(instance.url, key);
  expect((await admin.get('/api-keys')).text).not.toContain(key);
  expect((await admin.post('/api-keys', { name: 'Higher', role: 'owner' })).status).toBe(403);
  expect((await admin.delete(`/api-keys/${(await instance.api.get('/viewer')).body.id}`)).status).toBe(403);
  await instance.api.delete(`/api-keys/${id}`);
  expect((await admin.get('/tools')).status).toBe(401);
  expect((await instance.api.get('/audit-events?pageSize=2')).body.results).toMatchObject([
    { action: 'api_key.deleted', targetId: id },
    { action: 'api_key.created', targetId: id },
  ]);
});

test('OpenAPI needs no key and describes the contract', async () => {
  const { body } = await restClient(instance.url, null).get('/openapi.json');
  const create = body.paths['/tools'].post;
  expect(create.requestBody.content['application/json'].schema.required).toEqual(['displayName', 'mcpUrl']);
  expect(Object.keys(create.responses)).toEqual(['201', 'default']);
  expect(body.paths).toHaveProperty(['/agents/{id}/completions', 'post']);
  expect((await instance.api.get('/nothing')).body.message).toMatch(/There is no GET \/api\/v1\/nothing/);
});

test('stopping does not wait for good on a request that has stalled', async () => {
  const own = await startInstance();
  const body = new ReadableStream({ start: (controller) => controller.enqueue(Buffer.from('{')) });
  const headers = { authorization: `Bearer ${ADMIN.apiKey}` };
  const stalled = fetch(`${own.url}/api/v1/agents`, {
    method: 'POST',
    headers,
    body,
    duplex: 'half',
  } as RequestInit).catch(() => 'cut off');
  await expect
    .poll(async () => (await own.runtime.db.apiKey.findFirst())!.lastUsedAt, { timeout: 10_000 })
    .not.toBeNull();
  await own.close();
  expect(await stalled).toBe('cut off');
});
