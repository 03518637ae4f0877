import { jwtVerify } from 'jose';
import { expect, test } from 'vitest';
import { addFixture, sharedInstance } from './support/suite';

const instance = sharedInstance();
const tools = () => [{ name: 'get_one' }];

test('a sourceId is unique in its organization, however it is typed', async () => {
  const contact = await instance.api.create('/contacts', {
    name: 'Customer',
    sourceId: 1001,
    email: ' A@Example.com ',
    metadata: { plan: 'pro' },
  });
  expect(contact).toMatchObject({ sourceId: '1001', email: 'a@example.com', metadata: { plan: 'pro' } });
  expect(
    (await instance.api.post('/contacts', { name: 'Twin', sourceId: ' 1001 ' })).body.data.fields.sourceId,
  ).toMatch(/Another contact/);
  expect(
    (await (await instance.addOrganization()).api.post('/contacts', { name: 'Elsewhere', sourceId: '1001' }))
      .status,
  ).toBe(201);

  for (const name of ['Visitor', 'Other visitor'])
    await instance.api.create('/contacts', { name, sourceId: '' });
  const count = async (query: string) => (await instance.api.get(`/contacts?${query}`)).body.count;
  expect([
    await count('kind=anonymous'),
    await count('kind=identified'),
    await count('search=EXAMPLE.com'),
    await count('sourceId=100'),
  ]).toEqual([2, 1, 1, 0]);
  expect((await instance.api.patch(`/contacts/${contact.id}`, { email: null })).body).toMatchObject({
    email: null,
    sourceId: '1001',
    metadata: { plan: 'pro' },
  });
});

test('a credential is made, replaced, changed and deleted, and each applies to the next call in a new session', async () => {
  const { server, tool, call } = await addFixture(instance, tools(), { authSubject: 'contact' });
  const { id: contactId } = await instance.api.create('/contacts', { name: 'Customer', sourceId: 'life' });
  const path = `/contacts/${contactId}/mcp-credentials`;
  const nextCall = async () =>
    (await call('get_one', {}, { contactId })).status === 200
      ? server.received('tools/call').at(-1)!.headers
      : null;

  expect((await instance.api.patch(`${path}/${tool.id}`, { headers: { 'X-Key': 'early' } })).status).toBe(
    404,
  );
  expect((await instance.api.post(path, { toolId: tool.id, headers: {} })).status).toBe(400);
  expect(await nextCall()).toBeNull();

  await instance.api.create(path, { toolId: tool.id, headers: { 'X-Key': 'first' } });
  const first = await nextCall();
  await instance.api.create(path, { toolId: tool.id, headers: { 'X-Key': 'second' } });
  const second = await nextCall();
  await instance.api.patch(`${path}/${tool.id}`, { headers: { 'x-key': '••••', 'X-Raw': '{{source_id}}' } });
  const third = await nextCall();
  expect([first, second, third]).toMatchObject([
    { 'x-key': 'first' },
    { 'x-key': 'second' },
    { 'x-key': 'second', 'x-raw': '{{source_id}}' },
  ]);
  expect(new Set([first, second, third].map((headers) => headers!['mcp-session-id'])).size).toBe(3);
  expect((await instance.api.get(path)).body.results).toMatchObject([
    { toolId: tool.id, headers: { 'x-key': '••••', 'X-Raw': '••••' } },
  ]);

  await instance.api.delete(`${path}/${tool.id}`);
  expect(await nextCall()).toBeNull();
  await expect.poll(() => server.sessions.size).toBe(0);
});

test('setup-contact-credentials makes or updates a contact at once, or changes nothing', async () => {
  const { server, tool, call } = await addFixture(instance, tools(), { authSubject: 'contact' });
  const setUp = (name: string | undefined, ...mcpCredentials: object[]) =>
    instance.api.post('/setup-contact-credentials', { sourceId: 'setup', name, mcpCredentials });
  const keyed = (key: string) => ({ toolId: tool.id, headers: { 'X-Key': key } });

  const answers = await Promise.all(Array.from({ length: 8 }, () => setUp('Customer', keyed('first'))));
  expect(new Set(answers.map(({ status, body }) => `${status} ${body.contactId}`)).size).toBe(1);
  const { contactId, widgetToken, expiresAt } = answers[0]!.body;
  const { payload } = await jwtVerify(widgetToken, instance.runtime.keyring.tokenKey, { audience: 'widget' });
  expect([answers[0]!.status, payload.sub, payload.exp]).toEqual([
    200,
    contactId,
    Date.parse(expiresAt) / 1000,
  ]);

  const foreign = await addFixture(await instance.addOrganization(), tools());
  const wrongTool = await setUp('Renamed', keyed('second'), {
    toolId: foreign.tool.id,
    headers: { 'X-Key': 'x' },
  });
  expect([wrongTool.status, Object.keys(wrongTool.body.data.fields)]).toEqual([
    400,
    ['mcpCredentials.1.toolId'],
  ]);
  expect((await setUp('Renamed', keyed('営業部'))).body.data.fields['mcpCredentials.0.headers']).toMatch(
    /X-Key/,
  );
  await setUp(undefined);
  await call('get_one', {}, { contactId });
  expect(server.received('tools/call')[0]!.headers['x-key']).toBe('first');
  expect((await instance.api.get(`/contacts/${contactId}`)).body).toMatchObject({
    name: 'Customer',
    credentialCount: 1,
  });
});

test('erasing a contact removes its credentials, its sessions and what its calls said', async () => {
  const { server, tool, path, call, executions } = await addFixture(instance, tools(), {
    authSubject: 'contact',
  });
  const mcpCredentials = [{ toolId: tool.id, headers: { 'X-Key': 'own' } }];
  const { contactId } = await instance.api.create('/setup-contact-credentials', {
    sourceId: 'erased',
    name: 'Forget Me',
    mcpCredentials,
  });
  await call('get_one', { street: 'private' }, { contactId });
  await instance.api.delete(`/contacts/${contactId}`);

  expect((await call('get_one', {}, { contactId })).status).toBe(404);
  expect(await executions()).toMatchObject([{ contactId, status: 'ok', input: null, output: null }]);
  expect((await instance.api.get(path)).body.credentialCount).toBe(0);
  expect((await instance.api.get('/audit-events?pageSize=100')).text).not.toContain('Forget Me');
  await expect.poll(() => server.sessions.size).toBe(0);
});

test('a call that is running when its contact is erased is logged without its content', async () => {
  const { id: contactId } = await instance.api.create('/contacts', { name: 'Customer' });
  const erasing = {
    name: 'get_one',
    run: async () => (await instance.api.delete(`/contacts/${contactId}`), 'private'),
  };
  const { call, executions } = await addFixture(instance, [erasing]);
  await call('get_one', { street: 'private' }, { contactId });
  expect(await executions()).toMatchObject([{ status: 'ok', input: null, output: null }]);
});

test('a long numeric sourceId is the same contact as its digits', async () => {
  const setUp = (sourceId: string) =>
    instance.api.create(
      '/setup-contact-credentials',
      `{"sourceId":${sourceId},"name":"","mcpCredentials":[]}`,
    );
  const { contactId } = await setUp('9123456789012345677');
  expect((await setUp('"9123456789012345677"')).contactId).toBe(contactId);
  expect((await instance.api.get(`/contacts/${contactId}`)).body.name).toBe('9123456789012345677');
});
