import { describe, expect, it } from 'vitest';
import { ADMIN, eventsIn } from '../support/rest-client';
import { gate, resultsIn, createWorld } from './world';

const world = createWorld();
const tools = [{ name: 'get_a', run: () => 'A' }];

describe('a reply', () => {
  it('streams as events that add up to what is stored', async () => {
    const chat = await world.chatWith(tools, { tool: { rawMcpHeader: { 'X-Key': 'a-header-secret' } } });
    world.model.script({ text: 'Let me look.', calls: [{ name: 'get_a' }] }, { text: 'It is A.' });
    const events = await chat.send('  What is\nit? ');

    const messages = events.flatMap(({ message }) => message ?? []);
    const reply = messages[1];
    for (const event of events) {
      if (event.type === 'part') reply.parts[event.index] = event.part;
      if (event.type === 'text') reply.parts[event.index].text += event.delta;
      if (event.type === 'status') reply.status = event.status;
    }
    const { body, text } = await world.api.get(chat.path);
    expect(body).toMatchObject({ title: 'What is it?' });
    expect(body.messages).toEqual(messages);
    expect(reply.parts).toMatchObject([
      { text: 'Let me look.' },
      { state: 'answered', retryCount: 0, wire: [{ direction: 'sent' }, { direction: 'received' }] },
      { text: 'It is A.' },
    ]);
    expect(text).not.toContain('a-header-secret');
  });

  it('goes on when its listener leaves, and can be joined again', async () => {
    const chat = await world.chatWith(tools);
    const held = gate();
    world.model.script({ text: ['Before', held.opened, ' after'] });
    const leaving = await world.api.raw('POST', `${chat.path}/messages`, { content: 'Hello' });
    await leaving.body!.cancel();
    const stored = () =>
      world.instance.runtime.db.messagePart.findMany({
        where: { message: { conversationId: chat.id, role: 'assistant' } },
      });
    await expect.poll(stored, { timeout: 10_000 }).toMatchObject([{ data: { text: 'Before' } }]);

    const joined = await world.api.raw('GET', `${chat.path}/events`);
    held.open();
    expect(eventsIn(await joined.text())).toMatchObject([
      { message: { status: 'streaming', parts: [{ text: 'Before' }] } },
      { delta: ' after' },
      { status: 'done' },
    ]);
    expect(eventsIn((await world.api.get(`${chat.path}/events`)).text)).toMatchObject([
      { message: { status: 'done', parts: [{ text: 'Before after' }] } },
    ]);
  });

  it('is the only one in its conversation, and ends when that is deleted', async () => {
    const chat = await world.chatWith(tools);
    world.model.script({ text: ['Thinking', gate().opened] });
    const asking = chat.ask();
    await expect.poll(() => world.model.requests).toHaveLength(1);

    expect((await chat.ask()).body.code).toBe('CONFLICT');
    expect(await chat.messages()).toHaveLength(2);
    expect((await world.api.delete(chat.path)).status).toBe(204);
    expect((await asking).body.status).toBe('stopped');
    expect((await world.api.get(chat.path)).status).toBe(404);
  });

  it('ends cleanly when its agent is deleted', async () => {
    const chat = await world.chatWith(tools);
    world.model.script(async () => {
      await world.api.delete(`/agents/${chat.agentId}`);
      return { calls: [{ name: 'get_a' }] };
    });
    expect((await chat.send()).at(-1)).toMatchObject({ status: 'failed' });
    expect(chat.calls()).toEqual([]);
  });

  it('fails when the model says nothing', async () => {
    const chat = await world.chatWith(tools);
    world.model.script({ text: ' \n' });
    expect((await chat.ask()).body).toMatchObject({
      code: 'MODEL_FAILED',
      message: expect.stringContaining('empty answer'),
    });
  });

  it('knows what the form called before it', async () => {
    const chat = await world.chatWith(tools);
    await chat.command('get_a');
    expect(world.model.requests).toEqual([]);
    await chat.send();
    expect(resultsIn(world.model.requests[0]!)).toEqual(['A']);
    expect(world.model.requests[0]!.turns.map(({ role }) => role)).toEqual([
      'user',
      'result',
      'assistant',
      'user',
    ]);
  });
});

describe('a conversation', () => {
  it('is reachable only by whoever started it', async () => {
    const chat = await world.chatWith(tools);
    const { host } = world.instance;
    const member = host.clientFor(await host.signIn({ ...ADMIN, headers: new Headers() }));
    const own = await member.conversations.create({ agentId: chat.agentId });
    const stranger = (await world.instance.addOrganization()).api;

    await expect(member.conversations.get({ id: chat.id })).rejects.toMatchObject({ code: 'NOT_FOUND' });
    expect((await member.conversations.list({})).results).toEqual([own]);
    expect((await world.api.get(`/conversations?agentId=${chat.agentId}`)).body.results).toMatchObject([
      { id: chat.id },
    ]);
    expect((await world.api.get(`/conversations/${own.id}`)).status).toBe(404);
    expect((await chat.ask('Hello', { conversation: own.id })).status).toBe(404);
    expect((await stranger.get(chat.path)).status).toBe(404);
  });
});

describe('completions', () => {
  it('start a conversation and continue it', async () => {
    const chat = await world.chatWith(tools);
    const { conversationId } = (await chat.ask('One', { conversation: undefined })).body;
    expect(conversationId).not.toBe(chat.id);
    await chat.ask('Two', { conversation: conversationId });
    expect(world.model.requests[1]!.turns.map(({ text }) => text)).toEqual(['One', 'You said: One', 'Two']);
  });

  it('stream deltas, then one object that is done', async () => {
    const chat = await world.chatWith(tools);
    world.model.script({ text: 'Looking.', calls: [{ name: 'get_a' }] }, { text: 'Found it.' });
    const { headers, text } = await chat.ask('Hello', { isStreaming: true });
    const piece = (content: string) => ({ conversationId: chat.id, content, done: false });

    expect(headers.get('content-type')).toBe('text/event-stream');
    expect(eventsIn(text)).toEqual([
      ...['Looking.', '\n\nFound ', 'it.'].map(piece),
      { ...piece(''), done: true, status: 'done', pending: [], notices: [] },
    ]);
  });

  it('end a stream with an error event when the provider fails', async () => {
    const chat = await world.chatWith(tools);
    world.model.script({ failure: { status: 400, message: 'Too long' } });
    const { text } = await chat.ask('Hello', { isStreaming: true });
    expect(text).toContain('event: error');
    expect(eventsIn(text)).toMatchObject([{ code: 'MODEL_FAILED', data: { conversationId: chat.id } }]);
  });

  it('store nothing when the agent has no model', async () => {
    const chat = await world.chatWith(tools, { model: null });
    const answers = [
      await chat.ask('Hello', { conversation: null }),
      await world.api.post(`${chat.path}/messages`, { content: 'Hello' }),
    ];
    expect(answers).toMatchObject(Array(2).fill({ status: 400, body: { code: 'MODEL_NOT_CONFIGURED' } }));
    expect((await world.api.get(`/conversations?agentId=${chat.agentId}`)).body.count).toBe(1);
    expect(await chat.messages()).toEqual([]);
  });

  it.each([
    ['message.attachments', { message: { content: 'Hello', attachments: 'file_1' } }],
    ['message.content', { message: { content: ' ' } }],
  ])('refuse %s by name', async (field, body) => {
    const answer = await (await world.chatWith(tools)).ask('Hello', body);
    expect(answer.status).toBe(400);
    expect(Object.keys(answer.body.data.fields)).toEqual([field]);
  });

  it("refuse another agent's conversation", async () => {
    const [first, second] = [await world.chatWith(tools), await world.chatWith(tools)];
    expect((await first.ask('Hello', { conversation: second.id })).body.data.fields).toHaveProperty(
      'conversation',
    );
  });

  it('are documented in both shapes', async () => {
    const { paths } = (await world.api.get('/openapi.json')).body;
    for (const path of ['/agents/{id}/completions', '/conversations/{id}/pending/{pendingId}']) {
      const shape = { schema: { required: ['conversationId', 'content', 'done'] } };
      expect(paths[path].post.responses[200].content).toMatchObject({
        'application/json': shape,
        'text/event-stream': shape,
      });
    }
  });
});
