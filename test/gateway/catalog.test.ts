import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { addFixture, gate, sharedInstance } from '../support/suite';
import { textResult } from '../support/wire';
import { addGateway, textOf } from './world';

const instance = sharedInstance();

const saying = (text: string, ...names: string[]) => names.map((name) => ({ name, run: () => text }));
const FOR_CARDS = { ui: { visibility: ['app'] } };

test.each(['default', 'mcp_prefix'])(
  'with %s naming, every listed name reaches its own server tool',
  async (toolNaming) => {
    const own = [
      'get_order',
      'get-order',
      '注文',
      '7up',
      'search_tools',
      `get_${'long_'.repeat(20)}a`,
      `get_${'long_'.repeat(20)}b`,
    ];
    const toolIds: string[] = [];
    for (const [at, name] of [undefined, undefined, `shop_${toolNaming}`].entries()) {
      const tools = own.map((each) => ({
        name: each,
        description: `${at} ${each}`,
        run: () => `${at} ${each}`,
      }));
      toolIds.push((await addFixture(instance, tools, { name })).tool.id);
    }
    const gateway = await addGateway(instance, toolIds, { toolNaming });
    const listed = await gateway.list();
    expect(new Set(listed.map(({ name }) => name)).size).toBe(3 * own.length);
    for (const { name, description } of listed) {
      expect(name).toMatch(/^[A-Za-z]\w{0,63}$/);
      expect(textOf((await gateway.call(name)).result)).toBe(description);
    }
  },
);

test('a name reaches the same server tool when a tool with an allowlist and one without collide', async () => {
  const names = ['get-order', 'get_order'];
  const first = await addFixture(instance, saying('first', names[0]!), { mcpAllowedTools: [names[0]] });
  const second = await addFixture(instance, saying('second', names[1]!));
  const gateway = await addGateway(instance, [first.tool.id, second.tool.id]);
  const answers = await Promise.all(
    (await gateway.names()).map(async (name) => textOf((await gateway.call(name)).result)),
  );
  expect(answers).toEqual(['first', 'second']);
});

test("cards call by a server's own names, where those are unambiguous", async () => {
  const orders = await addFixture(
    instance,
    [...saying('orders', 'get-status', 'get-order'), { name: 'poll', _meta: FOR_CARDS }],
    { name: 'orders' },
  );
  const desk = await addFixture(instance, saying('desk', 'get-status'), { name: 'desk' });
  const gateway = await addGateway(instance, [orders.tool.id, desk.tool.id]);
  expect(await gateway.list()).toContainEqual(
    expect.objectContaining({ name: 'orders__poll', _meta: FOR_CARDS }),
  );
  for (const name of ['poll', 'orders__poll'])
    expect(textOf((await gateway.call(name, { n: 1 })).result)).toBe('{"n":1}');
  expect(textOf((await gateway.call('get-order')).result)).toBe('orders');
  expect((await gateway.call('get-status')).error).toEqual({
    code: -32_602,
    message: expect.stringContaining('orders__get_status, desk__get_status'),
  });
  expect((await gateway.call('absent')).error).toEqual({ code: -32_602, message: 'Unknown tool: absent' });
});

test.each([
  [
    'the allowlist',
    (toolId: string) => instance.api.patch(`/tools/${toolId}`, { mcpAllowedTools: ['get_stock'] }),
    ['get_stock'],
  ],
  ['the tool', (toolId: string) => instance.api.patch(`/tools/${toolId}`, { isActive: false }), []],
  [
    'the selection',
    (toolId: string, id: string) =>
      instance.api.patch(`/agents/${id}`, { tools: [{ toolId, serverTools: ['get_stock'] }] }),
    ['get_stock'],
  ],
  ['the agent', (_toolId: string, id: string) => instance.api.patch(`/agents/${id}`, { tools: [] }), []],
])('a change to %s holds from the very next call', async (_what, change, left) => {
  const { tool, server } = await addFixture(instance, saying('Done', 'get_order', 'get_stock'));
  const gateway = await addGateway(instance, [tool.id]);
  expect(textOf((await gateway.call('get_order')).result)).toBe('Done');
  expect((await change(tool.id, gateway.agent.id)).status).toBe(200);
  const { result, error } = await gateway.call('get_order');
  expect(result?.isError ?? error.code === -32_602).toBe(true);
  expect(server.received('tools/call')).toHaveLength(1);
  expect(await gateway.names()).toEqual(left);
});

test('a server tool that is switched off is a logged refusal, under either name', async () => {
  const { tool, server, executions } = await addFixture(
    instance,
    [...saying('Done', 'get-order', 'get-stock'), { name: 'poll', _meta: FOR_CARDS }],
    { name: 'stock', mcpAllowedTools: ['get-stock'] },
  );
  const gateway = await addGateway(instance, [tool.id]);
  const names = ['stock__get_order', 'get-order', 'stock__poll', 'poll'];
  for (const name of names) expect((await gateway.call(name)).result?.isError).toBe(true);
  expect((await executions()).map(({ status }) => status)).toEqual(names.map(() => 'refused'));
  expect(server.received('tools/call')).toEqual([]);
});

test('a server tool that the server adds can be called once an admin enables it', async () => {
  const { tool, server } = await addFixture(instance, saying('Done', 'get_order'));
  const gateway = await addGateway(instance, [tool.id]);
  expect((await gateway.call('get_stock')).error.code).toBe(-32_602);
  server.tools.push(...saying('New', 'get_stock'));
  await instance.api.get(`/tools/${tool.id}/server-tools`);
  expect((await gateway.call('get_stock')).result.isError).toBe(true);
  await instance.api.patch(`/tools/${tool.id}`, { mcpAllowedTools: ['get_order', 'get_stock'] });
  expect(await gateway.names()).toEqual(['get_order', 'get_stock']);
  expect(textOf((await gateway.call('get_stock')).result)).toBe('New');
});

test('two servers with one card URI each keep their card, wherever the URI appears', async () => {
  const uri = 'ui://app/card.html';
  const metaOf = (resourceUri: string) => ({ ui: { resourceUri }, 'ui/resourceUri': resourceUri });
  const resultOf = (at: string) => ({
    content: [
      ...textResult(uri).content,
      { type: 'resource_link', uri: at, name: 'card' },
      {
        type: 'resource',
        resource: { uri: at, mimeType: 'text/html;profile=mcp-app', text: `<a href="${uri}">` },
      },
    ],
    structuredContent: { next: [at] },
    _meta: metaOf(at),
  });
  const toolIds: string[] = [];
  for (const name of ['left', 'right']) {
    const { tool, server } = await addFixture(
      instance,
      [{ name: 'show', _meta: metaOf(uri), run: () => resultOf(uri) }],
      { name },
    );
    server.resources[uri] = { text: name };
    toolIds.push(tool.id);
  }
  const gateway = await addGateway(instance, toolIds);
  const uris = toolIds.map((id) => `ui://${id}/app/card.html`);
  expect((await gateway.list()).map(({ _meta }) => _meta)).toEqual(uris.map(metaOf));
  expect((await gateway.rpc('resources/list')).body.result.resources.map((card: any) => card.uri)).toEqual(
    uris,
  );
  for (const [at, name] of ['left', 'right'].entries()) {
    expect((await gateway.call(`${name}__show`)).result).toEqual(resultOf(uris[at]!));
    expect((await gateway.rpc('resources/read', { uri: uris[at] })).body.result.contents).toMatchObject([
      { uri: uris[at], text: name },
    ]);
  }
  expect((await gateway.rpc('resources/read', { uri })).body.error.code).toBe(-32_002);
});

test("only the cards of the agent's own tools can be read", async () => {
  const [mine, other] = [
    await addFixture(instance, saying('', 'show')),
    await addFixture(instance, saying('', 'show')),
  ];
  for (const { server } of [mine, other])
    Object.assign(server.resources, { 'ui://card': { text: 'card' }, 'shop://payroll': { text: 'private' } });
  const gateway = await addGateway(instance, [mine.tool.id]);
  const read = async (uri: string) => (await gateway.rpc('resources/read', { uri })).body;
  expect((await read('ui://card')).result.contents[0].text).toBe('card');
  for (const uri of ['shop://payroll', `ui://${other.tool.id}/card`, `ui://${mine.tool.id}/absent`])
    expect((await read(uri)).error).toMatchObject({ code: -32_002, data: { uri } });
  expect(other.server.received('resources/read')).toEqual([]);
  expect(JSON.stringify(mine.server.received('resources/read'))).not.toContain('payroll');
});

test.each([
  ['have names', (name: string) => ({ name }), 'quick__get_order'],
  [
    'have allowlists',
    (name: string) => ({ mcpAllowedTools: [name === 'slow' ? 'get_stock' : 'get_order'] }),
    'get_order',
  ],
])("a server that hangs holds up no other's call, where tools %s", async (_how, settings, name) => {
  const [quick, slow] = [
    await addFixture(instance, saying('Done', 'get_order'), settings('quick')),
    await addFixture(instance, saying('Late', 'get_stock'), { ...settings('slow'), sessionMode: 'per_call' }),
  ];
  const awake = gate();
  const before = slow.server.requests.length;
  slow.server.intercept(() => awake.opened.then(() => false));
  const gateway = await addGateway(instance, [slow.tool.id, quick.tool.id]);
  expect(textOf((await gateway.call(name)).result)).toBe('Done');
  expect(slow.server.requests.slice(before).filter(({ message }) => message)).toEqual([]);

  const late = gateway.call(name.replace('quick', 'slow').replace('order', 'stock'));
  await expect.poll(() => slow.server.requests.length, { timeout: 15_000 }).toBeGreaterThan(before);
  expect(textOf((await gateway.call(name)).result)).toBe('Done');
  awake.open();
  expect(textOf((await late).result)).toBe('Late');
});

const OPEN = { mcpAllowedTools: null, sessionMode: 'per_call' };

test('a server that hangs, with no name and no allowlist, is not waited out for a name that another has', async () => {
  const quick = await addFixture(instance, saying('Done', 'get_order'));
  const slow = await addFixture(instance, saying('Late', 'get_stock'), OPEN);
  const awake = gate();
  slow.server.intercept(() => awake.opened.then(() => false));
  const gateway = await addGateway(instance, [slow.tool.id, quick.tool.id]);
  expect(textOf((await gateway.call('get_order')).result)).toBe('Done');
  // A server that is waited out is logged as missing.
  expect(instance.logLines.filter((line) => line.includes(slow.tool.id))).toEqual([]);

  const late = gateway.call('get_stock');
  awake.open();
  expect(textOf((await late).result)).toBe('Late');
});

test('a slow server is waited for when it has listed the same name before', async () => {
  const quick = await addFixture(instance, saying('Quick', 'get_order'));
  const slow = await addFixture(instance, saying('Slow', 'get_order'), OPEN);
  const gateway = await addGateway(instance, [slow.tool.id, quick.tool.id]);
  expect(await gateway.names()).toHaveLength(2);
  slow.server.intercept(({ message }) => message?.method === 'tools/list' && sleep(1000, false));
  expect((await gateway.call('get_order')).error.message).toContain('Several servers');
  expect(quick.server.received('tools/call')).toEqual([]);
});

test('a server that is down leaves the list, and a call of it says why', async () => {
  const [up, down] = [
    await addFixture(instance, saying('Done', 'get_order'), { name: 'up' }),
    await addFixture(instance, saying('', 'send_mail'), { name: 'down', sessionMode: 'per_call' }),
  ];
  down.server.intercept((_seen, response) => response.writeHead(503).end());
  const gateway = await addGateway(instance, [up.tool.id, down.tool.id]);
  expect(await gateway.names()).toEqual(['up__get_order']);
  expect((await gateway.call('down__send_mail')).result).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('503') }],
  });
  expect(await down.executions()).toMatchObject([{ status: 'failed', serverToolName: 'send_mail' }]);
});
