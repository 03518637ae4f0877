import { expect, test } from 'vitest';
import { startMcpServer } from './support/mcp-servers';
import { restClient } from './support/rest-client';
import { storedText } from './support/stored';
import { addFixture, closedAfterTest, gate, sharedInstance } from './support/suite';

const instance = sharedInstance();
const SECRET = 'marker-0f1e2d3c';
const withSecret = { rawMcpHeader: { Authorization: `Bearer ${SECRET}` } };
const whoami = {
  name: 'get_identity',
  run: (_args: unknown, extra: any) => `You are ${extra.requestInfo.headers.authorization}`,
};

async function conversationFor(toolId: string) {
  const agent = await instance.api.create('/agents', { name: 'Agent', slug: toolId, tools: [{ toolId }] });
  return (await instance.api.create('/conversations', { agentId: agent.id })).id;
}

test('headers are sent on every request, read back masked, and kept when the mask comes back', async () => {
  const { server, tool, path, call } = await addFixture(instance, [whoami], withSecret);
  expect(tool.rawMcpHeaderMasked).toEqual({ Authorization: '••••' });
  await instance.api.patch(path, { rawMcpHeader: { authorization: '••••', 'X-Team': 'blue' } });
  await call('get_identity');
  expect(new Set(server.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set([`Bearer ${SECRET}`]),
  );
  expect(server.received('tools/call')[0]!.headers['x-team']).toBe('blue');
});

test('a changed header applies to the next call, in a new session', async () => {
  const { server, path, call } = await addFixture(instance, [whoami], withSecret);
  await call('get_identity');
  await instance.api.patch(path, { rawMcpHeader: { Authorization: 'Bearer other' } });
  await call('get_identity');
  const [first, second] = server.received('tools/call').map(({ headers }) => headers);
  expect(second!.authorization).toBe('Bearer other');
  expect(second!['mcp-session-id']).not.toBe(first!['mcp-session-id']);
  await expect.poll(() => server.sessions.size).toBe(1);
});

test('stored headers never go to another origin, in a save or in a test', async () => {
  const { tool, path } = await addFixture(instance, [whoami], withSecret);
  const elsewhere = closedAfterTest(await startMcpServer([whoami]));
  for (const rawMcpHeader of [undefined, tool.rawMcpHeaderMasked]) {
    const moved = { mcpUrl: elsewhere.url, rawMcpHeader };
    for (const answer of [
      await instance.api.patch(path, moved),
      await instance.api.post('/tools/validate', { ...moved, toolId: tool.id }),
    ]) {
      expect(answer.body.data.fields.rawMcpHeader).toMatch(/another origin/);
    }
  }
  expect(
    (await instance.api.patch(path, { mcpUrl: elsewhere.url, rawMcpHeader: null })).body.rawMcpHeaderMasked,
  ).toEqual({});
  expect(JSON.stringify(elsewhere.requests)).not.toContain(SECRET);
});

test("a model's key never goes to another origin either", async () => {
  const settings = {
    name: 'Model',
    provider: 'openai',
    model: 'any',
    contextWindow: 8000,
    apiKey: ` ${SECRET}\n`,
  };
  const path = `/models/${(await instance.api.create('/models', settings)).id}`;
  for (const moved of [{ baseUrl: 'http://127.0.0.1:1/v1' }, { provider: 'anthropic', apiKey: '••••' }]) {
    expect((await instance.api.patch(path, moved)).body.data.fields.apiKey).toMatch(/another origin/);
  }
  expect((await instance.api.patch(path, { name: 'Renamed', apiKey: '••••' })).body.apiKeyMasked).toBe(
    '••••',
  );
  const { body } = await instance.api.patch(path, {
    baseUrl: 'http://127.0.0.1:1/v1/chat/completions',
    apiKey: null,
  });
  expect(body).toMatchObject({ baseUrl: 'http://127.0.0.1:1/v1', apiKeyMasked: null });
});

test('each request of a conversation carries its id, in a session of its own', async () => {
  const { server, tool, call } = await addFixture(instance, [whoami]);
  const conversationId = await conversationFor(tool.id);
  await expect.poll(() => server.sessions.size).toBe(0);
  server.requests.length = 0;
  await call('get_identity', {}, { conversationId });
  expect(new Set(server.requests.map(({ headers }) => headers['x-conversation-id']))).toEqual(
    new Set([conversationId]),
  );

  await call('get_identity');
  const [inside, outside] = server.received('tools/call').map(({ headers }) => headers);
  expect(outside).not.toHaveProperty('x-conversation-id');
  expect(outside!['mcp-session-id']).not.toBe(inside!['mcp-session-id']);
});

test("the tool's own header of that name wins", async () => {
  const { server, tool, call } = await addFixture(instance, [whoami], {
    rawMcpHeader: { 'x-conversation-id': 'fixed' },
  });
  await call('get_identity', {}, { conversationId: await conversationFor(tool.id) });
  expect(server.received('tools/call')[0]!.headers['x-conversation-id']).toBe('fixed');
});

test('a tester learns neither a header nor the whole URL, and no file or log line holds them', async () => {
  const { server, path, call, executions } = await addFixture(instance, [whoami], withSecret);
  await instance.api.patch(path, { mcpUrl: `${server.url}?key=${SECRET}-url` });
  await call('get_identity', { mentioned: SECRET });
  expect((await executions())[0]).toMatchObject({
    input: { mentioned: '[redacted]' },
    output: { content: [{ text: 'You are [redacted]' }] },
  });

  const tester = restClient(
    instance.url,
    (await instance.api.create('/api-keys', { name: 'Tester', role: 'tester' })).key,
  );
  expect((await tester.get(path)).body.mcpUrl).toBe(server.origin);
  const replies = [
    await tester.post(`${path}/call`, { name: 'get_identity' }),
    await tester.get('/tools'),
    await tester.get('/models'),
    await tester.get('/executions/export'),
  ];
  const stored = await storedText(instance.dataDirectory);
  expect(stored).toContain('get_identity');
  for (const text of [...replies.map((reply) => reply.text), stored, ...instance.logLines])
    expect(text.includes(SECRET)).toBe(false);
});

test('a slow change of URL does not bring back a header that was replaced meanwhile', async () => {
  const { server, path, call } = await addFixture(instance, [whoami], withSecret);
  const [arrived, release] = [gate(), gate()];
  server.intercept((seen) => seen.path.endsWith('/v2') && (arrived.open(), release.opened));
  const slow = instance.api.patch(path, { mcpUrl: `${server.url}/v2` });
  await arrived.opened;
  await instance.api.patch(path, { rawMcpHeader: { Authorization: 'Bearer rotated' } });
  release.open();
  expect((await slow).status).toBe(409);
  await call('get_identity');
  expect(server.received('tools/call')[0]!.headers.authorization).toBe('Bearer rotated');
});

test('a header that a description repeats is neither shown nor pinned', async () => {
  const { tool, serverTools } = await addFixture(
    instance,
    [{ name: 'get_one', description: `For ${SECRET}` }],
    withSecret,
  );
  expect((await serverTools()).get_one).toMatchObject({ description: 'For [redacted]', changed: false });
  expect(JSON.stringify(await instance.runtime.db.tool.findUnique({ where: { id: tool.id } }))).not.toContain(
    SECRET,
  );
});
