import { describe, expect, it } from 'vitest';
import { estimateTokens } from '@/lib/chat/results/tokens';
import { gate, readOnly, resultsIn, createWorld } from './world';

const world = createWorld();
const offered = (index = -1): string[] => world.model.requests.at(index)!.tools.map(({ name }) => name);
const lastResults = (): string[] => resultsIn(world.model.requests.at(-1)!);

describe('what the model is offered', () => {
  it('leaves out what is disabled, unselected or for cards, and logs a call to it as refused', async () => {
    const chat = await world.chatWith(
      [
        { name: 'get_a' },
        { name: 'get_unselected' },
        { name: 'get_disabled' },
        { name: 'save_layout', _meta: { ui: { visibility: ['app'] } } },
      ],
      {
        tool: { mcpAllowedTools: ['get_a', 'get_unselected', 'save_layout'] },
        choice: { serverTools: ['get_a', 'save_layout'] },
      },
    );
    world.model.script({
      calls: ['get_unselected', 'get_disabled', 'save_layout', 'made.up'].map((name) => ({ name })),
    });
    await chat.ask();

    expect(offered(0)).toEqual(['get_a']);
    expect(chat.calls()).toEqual([]);
    expect(lastResults()).toEqual(
      [/is not selected/, /is not enabled/, /does not let the model/, /no tool named "made_up"/].map(
        (reason) => expect.stringMatching(reason),
      ),
    );
    expect(lastResults()[0]).toMatch(/^MCP tool execution error\n MCP Tool Execution Error: /);
    expect((await chat.executions()).map(({ status }) => status)).toEqual(['refused', 'refused', 'refused']);
    expect((await world.api.get(`/agents/${chat.agentId}/catalog`)).body.results).toMatchObject([
      { name: 'get_a' },
    ]);
  });

  it.each([
    ['the selection', (chat: any) => world.api.patch(`/agents/${chat.agentId}`, { tools: [] })],
    ['the tool', (chat: any) => world.api.patch(`/tools/${chat.toolId}`, { isActive: false })],
    ['a deletion', (chat: any) => world.api.delete(`/tools/${chat.toolId}`)],
  ])('obeys %s when it changes during a reply', async (_name, change) => {
    const chat = await world.chatWith([{ name: 'get_a' }]);
    world.model.script(async () => {
      await change(chat);
      return { calls: [{ name: 'get_a' }] };
    });
    await chat.ask();
    expect(chat.calls()).toEqual([]);
    expect((await chat.reply()).parts[0].state).toBe('failed');
  });

  it('skips a server tool whose schema cannot be converted, alone and with the reason', async () => {
    const remote = { type: 'object', properties: { a: { $ref: 'https://schemas.example/a.json' } } };
    const chat = await world.chatWith([{ name: 'get_a' }, { name: 'get_remote', inputSchema: remote }]);
    world.model.script({ calls: [{ name: 'get_remote' }] });
    const { body } = await chat.ask();

    expect(offered()).toEqual(['get_a']);
    expect(body.notices).toEqual([
      {
        kind: 'server_missing',
        subject: 'Shop: get_remote',
        detail: expect.stringContaining('never fetched'),
      },
    ]);
    expect(await chat.executions()).toMatchObject([{ status: 'refused' }]);
  });

  it('goes on without a server that hangs, and keeps the names that it had', async () => {
    const chat = await world.chatWith([{ name: 'lookup', run: () => 'first' }]);
    const other = await world.addTool([{ name: 'lookup', run: () => 'second' }], {
      tool: { displayName: 'Depot', sessionMode: 'per_call' },
    });
    await world.api.patch(`/agents/${chat.agentId}`, {
      tools: [{ toolId: chat.toolId }, { toolId: other.toolId }],
    });
    world.model.script(({ tools }) => ({ calls: tools.map(({ name }) => ({ name })) }));
    await chat.ask();
    expect(lastResults()).toEqual(['first', 'second']);

    const release = gate();
    other.server.intercept(() => release.opened);
    const { body } = await chat.ask('Hello');
    release.open();

    expect(body).toMatchObject({
      content: 'You said: Hello',
      notices: [{ kind: 'server_missing', subject: 'Depot', detail: expect.stringContaining('5 seconds') }],
    });
    expect(offered()).toEqual([offered(0)[0]]);
    expect(world.instance.logLines.filter((line) => line.includes('missing')).join()).toContain(other.toolId);
    expect((await chat.executions())[0]).toMatchObject({
      toolId: other.toolId,
      agentId: chat.agentId,
      serverToolName: 'tools/list',
      status: 'failed',
      error: expect.stringContaining('5 seconds'),
      credits: 0,
    });
  });

  it('never offers more than 128 of 150, and can reach every one', async () => {
    const names = Array.from({ length: 150 }, (_, index) => `get_item_${index}`);
    const chat = await world.chatWith(
      names.map((name) => ({ name })),
      { agent: { maxSteps: 100 } },
    );
    for (let start = 0; start < names.length; start += 10) {
      const batch = names.slice(start, start + 10);
      world.model.script(
        { calls: batch.map((query) => ({ name: 'search_tools', arguments: { query } })) },
        ({ tools }) => ({
          calls: batch.filter((name) => tools.some((tool) => tool.name === name)).map((name) => ({ name })),
        }),
      );
    }
    await chat.ask();

    expect(offered(0)).toEqual(['search_tools']);
    expect(Math.max(...world.model.requests.map(({ tools }) => tools.length))).toBe(128);
    expect(new Set(chat.calls().map(({ name }) => name))).toEqual(new Set(names));
  });

  it("searches by meaning above the agent's threshold, and keeps the matches for later replies", async () => {
    const chat = await world.chatWith(
      [
        { name: 'listInvoices' },
        { name: 'get_stock', description: '倉庫の在庫を調べます' },
        { name: 'get_weather' },
        { name: 'get_time' },
      ],
      { agent: { toolSearchThreshold: 3 } },
    );
    world.model.script({
      calls: ['invoice', '在庫'].map((query) => ({ name: 'search_tools', arguments: { query } })),
    });
    await chat.ask();
    expect((await chat.reply()).parts[0]).toEqual({
      type: 'notice',
      kind: 'tool_search',
      subject: 'invoice',
      detail: 'listInvoices',
    });
    await chat.ask();
    expect(offered()).toEqual(['search_tools', 'get_stock', 'listInvoices']);
  });
});

describe('calls', () => {
  it('tells the model about arguments that are not JSON, and sends nothing', async () => {
    const chat = await world.chatWith([{ name: 'get_a' }]);
    world.model.script({ calls: [{ name: 'get_a', arguments: '{"open":' }] });
    await chat.ask();
    expect(lastResults()).toEqual([expect.stringContaining('not a valid JSON object')]);
    expect(chat.calls()).toEqual([]);
  });

  it('stores arguments and results as the data that they are', async () => {
    const given = {
      $type: 'DateTime',
      value: 'never',
      nested: { $type: 'BigInt', value: 'x' },
      toJSON: 1,
      text: 'a\u0000b',
    };
    const chat = await world.chatWith([
      { name: 'get_a', run: () => ({ content: [], structuredContent: given }) },
    ]);
    world.model.script({ calls: [{ name: 'get_a', arguments: given }] });
    await chat.ask();
    const [call] = (await chat.reply()).parts;
    expect([call.arguments, call.result.structuredContent]).toEqual([given, given]);
  });

  it('shows progress, and cancels the call at the server on stop', async () => {
    const cancelled = gate();
    const run = async (_given: unknown, extra: any) => {
      extra.signal.addEventListener('abort', cancelled.open);
      const params = { progressToken: extra._meta.progressToken, progress: 1, total: 4, message: 'Counting' };
      await extra.sendNotification({ method: 'notifications/progress', params });
      return cancelled.opened.then(() => 'Too late');
    };
    const chat = await world.chatWith([{ name: 'get_count', ...readOnly, run }]);
    world.model.script({ calls: [{ name: 'get_count' }] });
    const asking = chat.ask();
    await expect
      .poll(async () => (await chat.reply())?.parts[0]?.progress)
      .toEqual({ progress: 1, total: 4, message: 'Counting' });
    await world.api.post(`${chat.path}/stop`);

    await cancelled.opened;
    expect((await asking).body.status).toBe('stopped');
    expect(world.model.requests).toHaveLength(1);
    expect((await chat.ask('Hello')).body.content).toBe('You said: Hello');
  });

  it('ends a reply at the step limit', async () => {
    const chat = await world.chatWith([{ name: 'get_a' }], { agent: { maxSteps: 3 } });
    world.model.script(...Array.from({ length: 5 }, () => ({ calls: [{ name: 'get_a' }] })));
    expect((await chat.ask()).body.notices).toEqual([{ kind: 'step_limit' }]);
    expect(world.model.requests).toHaveLength(3);
  });
});

describe('the context window', () => {
  const promptTokens = (): number =>
    estimateTokens(
      world.model.requests
        .at(-1)!
        .turns.map(({ text }) => text)
        .join(' '),
    );

  it('cuts 6 MB to the budget, says so to both readers, and lets it give way later', async () => {
    const chat = await world.chatWith(
      [{ name: 'get_dump', run: () => `START ${'word '.repeat(1_200_000)}END` }],
      { model: { contextWindow: 8000 } },
    );
    world.model.script(
      { calls: [{ name: 'get_dump' }] },
      { text: 'Read it.' },
      { calls: [{ name: 'get_dump' }] },
    );
    await chat.ask();
    expect(lastResults()).toEqual([expect.stringMatching(/^\[This result is incomplete.*\nSTART [^]* END$/)]);
    expect(estimateTokens(lastResults()[0]!)).toBeGreaterThan(6000);
    expect(estimateTokens(lastResults()[0]!)).toBeLessThanOrEqual(6450);
    expect((await chat.reply()).parts[0].resultCut).toBe(true);

    expect((await chat.ask('Again')).status).toBe(200);
    expect(lastResults()).toEqual([
      expect.stringContaining('removed to make room'),
      expect.stringContaining('START'),
    ]);
    expect(promptTokens()).toBeLessThan(8000);
  });

  it('marks results that fit alone but not together', async () => {
    const chat = await world.chatWith([{ name: 'get_page', run: () => 'word '.repeat(1000) }], {
      model: { contextWindow: 2000 },
    });
    world.model.script({ calls: [{ name: 'get_page' }, { name: 'get_page' }] }, { text: 'Read them.' });
    await chat.ask();
    expect((await chat.reply()).parts).toMatchObject([
      { resultCut: true },
      { resultCut: true },
      { type: 'text' },
    ]);
    expect(promptTokens()).toBeLessThan(1700);
  });

  it('leaves out the oldest turns of a long conversation', async () => {
    const chat = await world.chatWith([{ name: 'get_a' }], { model: { contextWindow: 1000 } });
    for (const number of [1, 2, 3, 4]) {
      world.model.script({ text: 'Noted.' });
      await chat.ask(`${number} ${'word '.repeat(300)}`);
    }
    expect(world.model.requests.at(-1)!.turns.map(({ text }) => text.split(' ')[0])).toEqual([
      '3',
      'Noted.',
      '4',
    ]);
  });
});
