import { describe, expect, it } from 'vitest';
import { collect, gate, resultsIn } from '../../chat/world';
import { addMember } from '../../members/people';
import { startInstance } from '../../support/instance';
import { startOAuthServer } from '../../support/oauth-server';
import { closedAfterTest } from '../../support/suite';
import { widgetClient } from '../../support/widget';
import { cancel, cancelOrder, createReplicaWorld, NEVER, open, SOON } from './world';

const world = createReplicaWorld();
const { other } = world;
const either = (index: number) => (index % 2 ? other.api : world.api);
const sorted = (answers: { status: number }[]) =>
  answers.map(({ status }) => status).toSorted((a, b) => a - b);

async function halfWritten() {
  const held = gate();
  const chat = await world.chatWith([{ name: 'get_a' }]);
  world.model.script({ text: ['Before', held.opened, ' after'] });
  const sent = await open(world.api, 'POST', `${chat.path}/messages`, { content: 'Hello' });
  await sent.shows('Before');
  return { ...chat, sent, goOn: held.open };
}

async function calling(as?: object) {
  const chat = await world.chatWith([{ name: 'get_slow', run: () => NEVER }], { as });
  world.model.script({ calls: [{ name: 'get_slow' }] });
  const asking = chat.ask();
  await expect.poll(chat.calls, SOON).toHaveLength(1);
  const isCancelled = () =>
    expect.poll(() => chat.server.received('notifications/cancelled'), SOON).toHaveLength(1);
  return { ...chat, asking, isCancelled };
}

describe('a reply on one replica', () => {
  it('is read and followed on another', async () => {
    const chat = await halfWritten();
    const soFar = { status: 'streaming', parts: [{ text: 'Before' }] };
    expect((await other.api.get(chat.path)).body.messages[1]).toMatchObject(soFar);
    const joined = await open(other.api, 'GET', `${chat.path}/events`);
    chat.goOn();
    expect(await joined.ended).toMatchObject([{ message: soFar }, { delta: ' after' }, { status: 'done' }]);
  });

  it('reaches the other whole and in order, however large', async () => {
    const held = gate();
    const large = '雪'.repeat(30_000);
    const words = Array.from({ length: 500 }, (_, index) => `w${index} `);
    const chat = await world.chatWith([{ name: 'get_a', run: () => held.opened.then(() => large) }]);
    world.model.script({ calls: [{ name: 'get_a' }] }, { text: words });
    const asking = chat.ask();
    await expect.poll(chat.calls, SOON).toHaveLength(1);
    const joined = await open(other.api, 'GET', `${chat.path}/events`);
    held.open();
    const events = await joined.ended;
    expect(events.find(({ part }) => part?.result).part.result.content).toEqual([
      { type: 'text', text: large },
    ]);
    expect(events.flatMap(({ delta }) => delta ?? [])).toEqual(words);
    expect((await asking).body.status).toBe('done');
  });

  it('shows a visitor on the other no more than on its own', async () => {
    const held = gate();
    const inbox = await world.addInbox([{ name: 'get_a', run: () => held.opened.then(() => 'A') }]);
    const visitor = await inbox.visitor();
    world.model.script({ calls: [{ name: 'get_a' }] });
    const asking = visitor.ask();
    await expect.poll(() => inbox.server.received('tools/call'), SOON).toHaveLength(1);
    const reloaded = widgetClient(other.url, visitor.token);
    const [{ id }] = (await reloaded.get('/conversations')).body.results;
    const joined = await open(reloaded, 'GET', `/conversations/${id}/events`);
    held.open();
    const [, ...changes] = await joined.ended;
    expect(changes[0].part.state).toBe('answered');
    expect(changes).toEqual((await asking).events.slice(-changes.length));
    expect(JSON.stringify(changes)).not.toMatch(/wire|headers|hidden/);
  });

  it('is the only one, when ten messages reach both at once', async () => {
    const held = gate();
    const chat = await world.chatWith([{ name: 'get_a' }]);
    world.model.script({ text: ['Thinking', held.opened] });
    const answers = await Promise.all(
      Array.from({ length: 10 }, (_, index) =>
        either(index).raw('POST', `${chat.path}/messages`, { content: 'Hi' }),
      ),
    );
    held.open();
    await Promise.all(answers.map((answer) => answer.text()));
    expect(sorted(answers)).toEqual([200, ...Array(9).fill(409)]);
    expect(await chat.messages()).toHaveLength(2);
  });

  it('leaves the conversation free for the other as soon as it has ended', async () => {
    const chat = await world.chatWith([{ name: 'get_a' }]);
    for (let turn = 0; turn < 10; turn++)
      expect((await either(turn).post(`${chat.path}/messages`, { content: 'Hi' })).status).toBe(200);
    expect((await chat.messages()).map(({ status }) => status)).toEqual(Array(20).fill('done'));
  });

  it('is stopped from the other, and its call cancelled', async () => {
    const chat = await calling();
    expect((await other.api.post(`${chat.path}/stop`)).status).toBe(204);
    expect((await other.api.get(chat.path)).body.messages[1].status).toBe('stopped');
    expect((await chat.asking).body.status).toBe('stopped');
    await chat.isCancelled();
  });

  it('ends when the other deletes its conversation', async () => {
    const chat = await calling();
    expect((await other.api.delete(chat.path)).status).toBe(204);
    expect((await chat.asking).body.status).toBe('stopped');
    await chat.isCancelled();
  });

  it('ends when the other deletes its contact', async () => {
    const contactId = await world.addContact();
    const chat = await calling({ contactId });
    expect((await other.api.delete(`/contacts/${contactId}`)).status).toBe(204);
    await chat.isCancelled();
    await chat.asking;
    expect(world.model.requests).toHaveLength(1);
  });

  it.each([
    ['demotes', (id: string) => other.api.patch(`/members/${id}`, { role: 'member' })],
    ['removes', (id: string) => other.api.delete(`/members/${id}`)],
  ])('ends when the other %s its member', async (_name, act) => {
    const member = await addMember(world.instance, world.api, 'tester');
    const { server, agentId } = await world.chatWith([{ name: 'get_slow', run: () => NEVER }]);
    const { conversations } = member.console();
    const { id } = await conversations.create({ agentId });
    world.model.script({ calls: [{ name: 'get_slow' }] });
    const sending = collect(conversations.send({ id, content: 'Hello' }));
    await expect.poll(() => server.received('tools/call'), SOON).toHaveLength(1);
    expect((await act(member.id)).status).toBeLessThan(300);
    await sending;
    await expect.poll(() => server.received('notifications/cancelled'), SOON).toHaveLength(1);
    expect(world.model.requests).toHaveLength(1);
  });

  it('is followed to its end while its replica shuts down', async () => {
    const leaving = await startInstance(world.shared());
    const held = gate();
    const chat = await world.chatWith([{ name: 'get_a' }]);
    world.model.script({ text: ['Before', held.opened, ' after'] });
    await (await open(leaving.api, 'POST', `${chat.path}/messages`, { content: 'Hello' })).shows('Before');
    const joined = await open(other.api, 'GET', `${chat.path}/events`);
    const closing = leaving.close();
    held.open();
    await closing;
    expect((await joined.ended).at(-1).status).toBe('done');
    expect((await chat.reply()).parts).toMatchObject([{ text: 'Before after' }]);
  });

  it('is left alone by a replica that starts and stops', async () => {
    const chat = await halfWritten();
    await (await startInstance(world.shared())).close();
    expect(await world.storedStatus(chat.id)).toBe('streaming');
    chat.goOn();
    await chat.sent.ended;
    expect(await chat.reply()).toMatchObject({ status: 'done', parts: [{ text: 'Before after' }] });
  });
});

describe('a pause', () => {
  it('runs each approved call once, under twenty answers to both replicas', async () => {
    const chat = await world.chatWith([cancelOrder]);
    world.model.script({ calls: [cancel('A-1'), cancel('A-2')] });
    const { pending } = (await chat.ask()).body;
    const answers = await Promise.all(
      Array.from({ length: 20 }, (_, index) =>
        either(index).post(`${chat.path}/pending/${pending[Math.floor(index / 2) % 2].id}`, { accept: true }),
      ),
    );
    expect(sorted(answers)).toEqual([200, 200, ...Array(18).fill(409)]);
    expect(chat.calls()).toHaveLength(2);
    expect(resultsIn(world.model.requests[1]!)).toEqual(['A-1 is cancelled', 'A-2 is cancelled']);
  });

  it('takes an answer on the other while its neighbour still runs', async () => {
    const slow = gate();
    const chat = await world.chatWith([
      cancelOrder,
      { name: 'get_slow', run: () => slow.opened.then(() => 'Late') },
    ]);
    world.model.script({ calls: [cancel('A-1'), { name: 'get_slow' }] });
    const asking = chat.ask();
    await expect.poll(async () => (await chat.reply())?.parts[0]?.state, SOON).toBe('awaiting_approval');
    const [waiting, running] = (await chat.reply()).parts;
    const answering = other.api.post(`${chat.path}/pending/${waiting.id}`, { accept: true });
    expect((await other.api.post(`${chat.path}/pending/${running.id}`, { accept: true })).status).toBe(409);
    slow.open();
    expect([(await asking).body.status, (await answering).body.status]).toEqual(['paused', 'done']);
  });

  it('goes on once the contact has connected and typed the code on the other', async () => {
    const oauth = closedAfterTest(await startOAuthServer([]));
    const tool = { displayName: 'CRM', name: 'crm', mcpUrl: oauth.url, authSubject: 'contact' };
    const { id: toolId } = await world.api.create('/tools', tool);
    const contactId = await world.addContact();
    const chat = await world.chatOn(oauth.mcp, toolId, await world.addAgent(toolId), { contactId });
    world.model.script({ calls: [{ name: 'crm__connect' }] }, { calls: [{ name: 'crm__whoami' }] });
    const content = await oauth.codeFor((await chat.ask('Who am I?')).body.pending[0].url, 'ada');
    const { body } = await other.api.post(`/agents/${chat.agentId}/completions`, {
      conversation: chat.id,
      message: { content },
    });
    expect(body).toMatchObject({ status: 'done', content: 'Here is what I found: ada' });
  });
});
