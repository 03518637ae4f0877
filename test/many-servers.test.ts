import { expect, test } from 'vitest';
import { createWorld, toolsIn } from './chat/world';
import { gate } from './support/suite';

const world = createWorld();

async function agentWithServers(count: number) {
  const tools = [];
  for (let index = 0; index < count; index++) {
    const tool = { displayName: `Server ${index}`, name: `s${index}` };
    tools.push(await world.addTool([{ name: 'lookup', run: () => `from ${index}` }], { tool }));
  }
  const [{ server, toolId }] = tools as [(typeof tools)[number]];
  const agentId = await world.addAgent(toolId, {
    agent: { tools: tools.map((tool) => ({ toolId: tool.toolId })) },
  });
  return { tools, chat: await world.chatOn(server, toolId, agentId) };
}

test('an agent with 20 servers, one hanging and one dead, answers and says which are missing', async () => {
  const { tools, chat } = await agentWithServers(20);
  const [hanging, dead] = [tools[3]!, tools[11]!];
  const release = gate();
  hanging.server.intercept(() => release.opened);
  await dead.server.close();
  world.model.script({ calls: [{ name: 's19__lookup' }] });
  const { body } = await chat.ask();

  const notices = [
    { kind: 'server_missing', subject: 'Server 3', detail: expect.stringContaining('within 5 seconds') },
    {
      kind: 'server_missing',
      subject: 'Server 11',
      detail: expect.stringContaining('refused the connection'),
    },
  ];
  expect(body).toMatchObject({ content: 'Here is what I found: from 19', notices });
  expect(toolsIn(world.model.requests[0]!)).toHaveLength(18);
  expect((await chat.reply()).parts.slice(0, 2)).toMatchObject(notices);
  const logged = world.instance.logLines
    .map((line) => JSON.parse(line))
    .filter(({ msg }) => msg.includes('missing'));
  expect(logged).toMatchObject([
    { toolId: dead.toolId, toolName: 'Server 11', conversationId: chat.id, reason: notices[1]!.detail },
    { toolId: hanging.toolId, toolName: 'Server 3', conversationId: chat.id, reason: notices[0]!.detail },
  ]);

  // The next reply does not wait for it all over again, and has it once it is back.
  expect((await chat.ask('Hello')).body.notices[0].detail).toMatch(/still has not listed/);
  release.open();
  await expect
    .poll(async () => (await chat.catalog()).missing, { timeout: 10_000 })
    .toMatchObject([{ toolName: 'Server 11' }]);
});

test('all servers are asked at once, and not again while their catalogs are cached', async () => {
  const { tools, chat } = await agentWithServers(20);
  const allAsked = gate();
  let asked = 0;
  for (const { server } of tools) {
    server.intercept(({ message }) => {
      if (message?.method !== 'tools/list') return false;
      if (++asked === tools.length) allAsked.open();
      return allAsked.opened;
    });
  }
  expect((await chat.ask('Hello')).body.notices).toEqual([]);
  await chat.ask('Hello again');
  expect([asked, world.model.requests.map((request) => request.tools.length)]).toEqual([20, [20, 20]]);
});

test('servers and server tools with names in Japanese get ASCII names, and are called by their own', async () => {
  const chat = await world.chatWith([{ name: '入荷' }, { name: '出荷' }], {
    tool: { name: '倉庫', displayName: '倉庫' },
  });
  world.model.script(({ tools }) => ({ calls: tools.map(({ name }) => ({ name })) }));
  await chat.ask();
  expect(toolsIn(world.model.requests[0]!)).toEqual(Array(2).fill(expect.stringMatching(/^t_+[0-9a-f]{6}$/)));
  expect(new Set(chat.calls().map(({ name }) => name))).toEqual(new Set(['入荷', '出荷']));
  expect((await chat.reply()).parts.slice(0, 2)).toMatchObject([
    { toolName: '倉庫', serverToolName: '入荷' },
    { toolName: '倉庫', serverToolName: '出荷' },
  ]);
});
