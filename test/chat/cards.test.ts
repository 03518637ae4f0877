import { ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { LIMITS } from '@/lib/platform/limits';
import { widgetClient } from '../support/widget';
import { createWorld, gate } from './world';

const world = createWorld();
const URI = 'ui://shop/order';
const withCard = { _meta: { ui: { resourceUri: URI } } };

async function chatWithCard(html = '<h1>Order</h1>') {
  const names = ['get_order', 'get_broken', 'get_for_model', 'save_layout', 'delete_order', 'get_unselected'];
  const chat = await world.chatWith(
    [
      { name: 'get_order', ...withCard },
      { name: 'get_broken', ...withCard, run: () => ({ content: [], isError: true }) },
      { name: 'get_for_model', _meta: { ui: { visibility: ['model'] } } },
      { name: 'save_layout', _meta: { ui: { visibility: ['app'] } } },
      { name: 'delete_order' },
      { name: 'get_unselected' },
    ],
    {
      resources: { [URI]: { text: html }, 'ui://shop/style': { text: 'h1 {}' } },
      choice: { serverTools: names.slice(0, -1) },
    },
  );
  await chat.command('get_order');
  const [call] = (await chat.reply()).parts;
  const card = `${chat.path}/cards/${call.id}`;
  return { ...chat, call, card, callFromCard: (body: object) => world.api.post(`${card}/call`, body) };
}

describe("a card's HTML", () => {
  it('is stored once, and stays as it was shown', async () => {
    const chat = await chatWithCard('<h1>First</h1>');
    world.model.script({ calls: [{ name: 'get_order' }, { name: 'get_order' }] });
    await chat.ask();
    chat.server.resources[URI] = { text: '<h1>Second</h1>' };
    await chat.command('get_order');

    expect((await world.api.get(chat.card)).body).toEqual({ html: '<h1>First</h1>' });
    const [latest] = (await chat.reply()).parts;
    expect((await world.api.get(`${chat.path}/cards/${latest.id}`)).body).toEqual({
      html: '<h1>Second</h1>',
    });
    expect(await world.instance.runtime.db.cardDocument.count({ where: { html: '<h1>First</h1>' } })).toBe(1);
    expect(world.model.requests[1]!.raw).not.toContain('<h1>');
  });

  it('is absent for an error, and says why when it cannot be read', async () => {
    const chat = await chatWithCard();
    await chat.command('get_broken');
    expect((await chat.reply()).parts[0]).not.toHaveProperty('card');

    delete chat.server.resources[URI];
    await chat.command('get_order');
    const [call] = (await chat.reply()).parts;
    expect(call).toMatchObject({
      state: 'answered',
      card: { hash: null, error: expect.stringContaining('No resource') },
    });
    expect((await world.api.get(`${chat.path}/cards/${call.id}`)).status).toBe(404);
  });

  it.each(['text', 'blob'])('as %s is taken up to the limit, and no further', async (field) => {
    const chat = await chatWithCard();
    async function cardOf(bytes: number) {
      const html = Buffer.alloc(bytes, 'x');
      chat.server.resources[URI] = { [field]: html.toString(field === 'blob' ? 'base64' : 'utf8') };
      await chat.command('get_order');
      return (await chat.reply()).parts[0].card;
    }
    expect(await cardOf(LIMITS.cardBytes)).toMatchObject({ error: null });
    expect(await cardOf(LIMITS.cardBytes + 1)).toMatchObject({
      hash: null,
      error: expect.stringContaining('over the limit'),
    });
  });

  const STYLE = 'ui://shop/style';
  const embedded = { type: 'resource', resource: { uri: URI, mimeType: 'text/html', text: 'Embedded' } };
  it.each([
    ['the flat key of the definition', { 'ui/resourceUri': URI }, {}, '<h1>Order</h1>'],
    ['the result alone', undefined, withCard, '<h1>Order</h1>'],
    ['the result before the definition', withCard._meta, { _meta: { 'ui/resourceUri': STYLE } }, 'h1 {}'],
    ['the copy in the result before the resource', withCard._meta, { content: [embedded] }, 'Embedded'],
    ['no link but a ui:// one', { ui: { resourceUri: 'notes://order' } }, {}, undefined],
  ])('is found by %s', async (_, _meta, result, html) => {
    const chat = await world.chatWith(
      [{ name: 'get_order', _meta, run: () => ({ content: [], ...result }) }],
      {
        resources: {
          [URI]: { text: '<h1>Order</h1>' },
          [STYLE]: { text: 'h1 {}' },
          'notes://order': { text: 'Notes' },
        },
      },
    );
    await chat.command('get_order');
    const [call] = (await chat.reply()).parts;
    expect([call.state, (await world.api.get(`${chat.path}/cards/${call.id}`)).body.html]).toEqual([
      'answered',
      html,
    ]);
  });

  it('is not reachable through another conversation', async () => {
    const [first, second] = [await chatWithCard(), await chatWithCard()];
    expect((await world.api.get(`${second.path}/cards/${first.call.id}`)).status).toBe(404);
  });
});

describe('a call from a card', () => {
  it("goes through the pipeline with the conversation's identity", async () => {
    const chat = await chatWithCard();
    const { body } = await chat.callFromCard({ name: 'get_order', arguments: { id: 7 } });
    expect(body.result.content).toEqual([{ type: 'text', text: '{"id":7}' }]);
    expect((await chat.executions())[0]).toMatchObject({
      id: body.executionId,
      source: 'card',
      agentId: chat.agentId,
    });
    expect(chat.server.received('tools/call')[1]!.headers['x-conversation-id']).toBe(chat.id);
  });

  it.each(['get_for_model', 'get_unselected', 'get_elsewhere'])(
    'may not reach %s, even when approved',
    async (name) => {
      const chat = await chatWithCard();
      const other = await world.addTool([{ name: 'get_elsewhere' }]);
      const { tools } = (await world.api.get(`/agents/${chat.agentId}`)).body;
      const [{ toolId, serverTools }] = tools;
      await world.api.patch(`/agents/${chat.agentId}`, {
        tools: [{ toolId, serverTools }, { toolId: other.toolId }],
      });

      expect((await chat.callFromCard({ name, userGesture: true, approved: true })).body.code).toBe(
        'TOOL_NOT_ALLOWED',
      );
      expect((await chat.executions())[0]).toMatchObject({ status: 'refused', source: 'card' });
      expect([chat.calls().length, other.server.received('tools/call').length]).toEqual([1, 0]);
    },
  );

  it.each([
    ['save_layout', {}, 409],
    ['save_layout', { userGesture: true }, 200],
    ['save_layout', { approved: true }, 200],
    ['delete_order', { userGesture: true }, 409],
    ['delete_order', { approved: true }, 200],
  ])('to %s with %j answers %i', async (name, flags, status) => {
    const chat = await chatWithCard();
    const answer = await chat.callFromCard({ name, ...flags });
    expect([answer.status, answer.body.code]).toEqual([
      status,
      status === 409 ? 'APPROVAL_REQUIRED' : undefined,
    ]);
    expect(chat.calls()).toHaveLength(status === 200 ? 2 : 1);
  });

  it("answers its server's question with cancel, and gets what the server makes of that", async () => {
    const chat = await chatWithCard();
    const params = { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } };
    chat.server.tools[0]!.run = async (_args, { sendRequest }) =>
      (await sendRequest({ method: 'elicitation/create', params }, ElicitResultSchema)).action;

    const { body } = await chat.callFromCard({ name: 'get_order' });
    expect(body.result.content).toEqual([{ type: 'text', text: 'cancel' }]);
    expect((await chat.reply()).status).toBe('done');
  });

  it('is given up after 30 seconds', async () => {
    const chat = await chatWithCard();
    const [reached, answered] = [gate(), gate()];
    onTestFinished(answered.open);
    chat.server.tools[0]!.run = () => (reached.open(), answered.opened.then(() => 'Late'));
    const clock = new AbortController();
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    const spy = vi
      .spyOn(AbortSignal, 'timeout')
      .mockImplementation((ms) => (ms === 30_000 ? clock.signal : timeout(ms)));
    onTestFinished(() => spy.mockRestore());

    const answer = chat.callFromCard({ name: 'get_order' });
    await reached.opened;
    clock.abort();
    expect((await answer).body).toMatchObject({
      code: 'UPSTREAM_TIMEOUT',
      message: expect.stringContaining('within 30 seconds'),
    });
  });
});

describe('a card whose tool has moved', () => {
  it('gets no call, resource or origin of the new server, and a new card does', async () => {
    const chat = await chatWithCard();
    const { server } = await world.addTool([{ name: 'get_order', ...withCard }], {
      resources: { [URI]: { text: '<h1>Elsewhere</h1>' } },
    });
    await world.api.create('/mcp/private-registry', {
      name: 'Elsewhere',
      remoteMcpUrl: server.url,
      authType: 'none',
      cspAllowedOrigins: ['https://assets.example'],
    });
    await world.api.patch(`/tools/${chat.toolId}`, { mcpUrl: server.url, mcpAllowedTools: ['get_order'] });
    const attempt = async (card: string) => [
      (await world.api.post(`${card}/call`, { name: 'get_order', approved: true })).body.code,
      (await world.api.post(`${card}/resource`, { uri: URI })).body.code,
      (await world.api.get(`${card}/sandbox`)).body.allowedOrigins,
    ];

    expect(await attempt(chat.card)).toEqual(['TOOL_NOT_ALLOWED', 'TOOL_NOT_ALLOWED', []]);
    expect([...server.received('tools/call'), ...server.received('resources/read')]).toEqual([]);
    expect((await chat.executions())[0]).toMatchObject({ status: 'refused', source: 'card' });
    expect((await world.api.get(chat.card)).body).toEqual({ html: '<h1>Order</h1>' });

    await chat.command('get_order');
    const [latest] = (await chat.reply()).parts;
    expect(await attempt(`${chat.path}/cards/${latest.id}`)).toEqual([
      undefined,
      undefined,
      ['https://assets.example'],
    ]);
  });

  it('goes on working when only the path has changed', async () => {
    const chat = await chatWithCard();
    await world.api.patch(`/tools/${chat.toolId}`, { mcpUrl: `${chat.server.origin}/v2/mcp` });
    expect((await chat.callFromCard({ name: 'get_order' })).status).toBe(200);
  });
});

describe('a card in an inbox', () => {
  async function inboxWithCard() {
    const { agentId, server } = await chatWithCard();
    const inbox = await world.api.create('/inboxes', {
      name: 'Shop',
      agentId,
      allowedOrigins: ['https://shop.example'],
    });
    const setup = { sourceId: inbox.id, inboxId: inbox.id, mcpCredentials: [] };
    const { widgetToken } = (await world.api.post('/setup-contact-credentials', setup)).body;
    const widget = widgetClient(world.instance.url, widgetToken);
    const path = `/conversations/${(await widget.create('/conversations', { agentId })).id}`;
    world.model.script({ calls: [{ name: 'get_order' }] }, { text: 'Here it is.' });
    await widget.post(`${path}/messages`, { content: 'Show it' });
    const [call] = (await widget.get(path)).body.messages.at(-1).parts;
    return { inbox, widget, server, card: `${path}/cards/${call.id}` };
  }

  it("gets a sandbox that the inbox's sites may frame", async () => {
    const { widget, card } = await inboxWithCard();
    const { path, allowedOrigins } = (await widget.get(`${card}/sandbox`)).body;
    expect(new URL(path, world.instance.url).searchParams.get('ancestors')).toBe('https://shop.example');
    expect(allowedOrigins).toEqual([]);
  });

  it('can do nothing once the inbox has switched cards off', async () => {
    const { inbox, widget, server, card } = await inboxWithCard();
    const attempt = async () =>
      (
        await Promise.all([
          widget.get(card),
          widget.get(`${card}/sandbox`),
          widget.post(`${card}/call`, { name: 'get_order', approved: true }),
          widget.post(`${card}/resource`, { uri: URI }),
          widget.request('PUT', `${card}/context`, {}),
        ])
      ).map(({ status }) => status);
    expect(await attempt()).toEqual([200, 200, 200, 200, 204]);

    await world.api.patch(`/inboxes/${inbox.id}`, { showsCards: false });
    const requests = server.received('tools/call').length;
    expect(await attempt()).toEqual(Array(5).fill(403));
    expect(server.received('tools/call')).toHaveLength(requests);
  });
});

describe('a card', () => {
  it('reads ui:// resources while the agent has its tool', async () => {
    const chat = await chatWithCard();
    const read = (uri: string) => world.api.post(`${chat.card}/resource`, { uri });
    expect((await read('ui://shop/style')).body.contents).toMatchObject([{ text: 'h1 {}' }]);
    expect((await read('file:///notes.txt')).status).toBe(400);
    await world.api.patch(`/agents/${chat.agentId}`, { tools: [] });
    expect((await read('ui://shop/style')).status).toBe(403);
  });

  it('gives the next reply its latest context, bounded and marked as untrusted', async () => {
    const chat = await chatWithCard();
    const setContext = (body: object) => world.api.request('PUT', `${chat.card}/context`, body);
    const lastQuestion = async () => {
      await chat.ask('Which one?');
      return world.model.requests.at(-1)!.turns.at(-1)!.text;
    };
    await setContext({ content: [{ type: 'text', text: 'Stale' }] });
    await setContext({
      content: [{ type: 'text', text: `Row 3${'!'.repeat(50_000)}` }],
      structuredContent: { row: 3 },
    });

    const question = await lastQuestion();
    expect(question).toMatch(
      /^Which one\?\n\n.*untrusted.*\n\{"card":"get_order","state":"Row 3!.*row\\":3\}"\}$/,
    );
    expect(question.length).toBeLessThan(4500);

    await setContext({});
    expect(await lastQuestion()).toBe('Which one?');
  });
});
