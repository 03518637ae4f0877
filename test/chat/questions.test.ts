import { createServer as createEverything } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { describe, expect, it } from 'vitest';
import { addMember } from '../members/people';
import { GENERATIONS, startAskingServer, type Asked, type Generation } from '../support/asking-servers';
import { serveMcp } from '../support/mcp-servers';
import { eventsIn } from '../support/rest-client';
import { closedAfterTest } from '../support/suite';
import { collect, createWorld, resultsIn } from './world';

const world = createWorld();
const ROOM = {
  message: 'Which room?',
  requestedSchema: {
    type: 'object',
    properties: {
      room: { type: 'string', enum: ['north', 'south'] },
      seats: { type: 'integer', minimum: 1, default: 4 },
      email: { type: 'string', format: 'email' },
    },
    required: ['room'],
  },
};
const SURE = { message: 'Are you sure?', requestedSchema: { type: 'object', properties: {} } };
const NORTH = { accept: true, values: { room: 'north' } };
const TOLD_NORTH = { action: 'accept', content: { room: 'north', seats: 4 } };

async function chatAt(mcpUrl: string, options: object = {}) {
  const { id } = await world.api.create('/tools', { displayName: 'Rooms', mcpUrl, mcpAllowedTools: null });
  const chat = await world.chatOn(undefined as never, id, await world.addAgent(id, options));
  const respond = (pendingId: string, body: object, api = world.api) =>
    api.post(`${chat.path}/pending/${pendingId}`, body);
  return { ...chat, respond };
}

async function askedBy(generation: Generation, rounds: Asked[][] = [[ROOM]], options: object = {}) {
  const { url, seen } = closedAfterTest(await startAskingServer(generation, rounds));
  const chat = await chatAt(url, options);
  world.model.script({ calls: [{ name: 'book_room' }] });
  const { body } = await chat.ask();
  return { ...chat, seen, body, first: body.pending[0]?.id as string };
}

describe.each(GENERATIONS)('a question from a server of %s', (generation) => {
  it('waits as a pending item, and its answer reaches the server', async () => {
    const chat = await askedBy(generation);
    expect(chat.body).toMatchObject({
      status: 'paused',
      pending: [
        {
          kind: 'elicit',
          toolId: chat.toolId,
          text: 'Rooms asks: Which room?',
          schema: ROOM.requestedSchema,
        },
      ],
    });
    expect(JSON.stringify(await chat.messages())).not.toMatch(/resume|requestState|held/);

    const { body } = await chat.respond(chat.first, {
      accept: true,
      values: { room: ' north\n', email: null },
    });
    expect(body).toMatchObject({ status: 'done', pending: [], content: expect.stringContaining('north') });
    expect(chat.seen).toMatchObject({ started: 1, finished: [[TOLD_NORTH]] });
    expect((await chat.reply()).parts[0]).toMatchObject({
      state: 'answered',
      questions: [{ outcome: 'accept' }],
    });
  });

  it('streams the pause and the rest of the reply', async () => {
    const chat = await askedBy(generation, [[ROOM], [SURE]]);
    const paused = eventsIn((await chat.respond(chat.first, { ...NORTH, isStreaming: true })).text);
    expect(paused).toMatchObject([
      { done: true, status: 'paused', pending: [{ text: 'Rooms asks: Are you sure?' }] },
    ]);
    const rest = eventsIn(
      (await chat.respond(paused[0].pending[0].id, { accept: true, isStreaming: true })).text,
    );
    expect(rest.map(({ content }) => content).join('')).toContain('north');
    expect(rest.at(-1)).toMatchObject({ done: true, status: 'done' });
  });

  it.each([
    ['decline', { accept: false, values: { room: 'north' } }],
    ['cancel', { accept: false, cancel: true }],
  ])('can be answered with %s, which sends no values', async (action, answer) => {
    const chat = await askedBy(generation);
    expect((await chat.respond(chat.first, answer)).body.status).toBe('done');
    expect(chat.seen.finished).toEqual([[{ action }]]);
  });

  it('refuses values that do not fit, names each field, and stays open', async () => {
    const chat = await askedBy(generation);
    const { status, body } = await chat.respond(chat.first, {
      accept: true,
      values: { seats: 0, email: 'me', floor: 2 },
    });
    expect(status).toBe(400);
    expect(body.data.fields).toEqual({
      'values.room': 'This field is required.',
      'values.seats': '0 is less than 1.',
      'values.email': 'String does not match format "email".',
      'values.floor': 'The form has no such field.',
    });
    expect((await chat.respond(chat.first, { ...NORTH, cancel: true })).status).toBe(400);
    expect((await chat.respond(chat.first, NORTH)).body.status).toBe('done');
  });

  it('takes one of ten answers at once, and none of them for the next question', async () => {
    const chat = await askedBy(generation, [[ROOM], [ROOM]]);
    const answers = await Promise.all(Array.from({ length: 10 }, () => chat.respond(chat.first, NORTH)));
    expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, ...Array(9).fill(409)]);
    const [call] = (await chat.reply()).parts;
    expect(call.questions.map(({ outcome }: any) => outcome)).toEqual(['accept', undefined]);
    expect((await chat.respond(call.id, NORTH)).status).toBe(409);
  });

  it('follows an approval, which is not asked for again', async () => {
    const chat = await askedBy(generation, [[ROOM]], { choice: { askFirst: ['book_room'] } });
    const { pending } = (await chat.respond(chat.first, { accept: true })).body;
    expect(pending).toMatchObject([{ kind: 'elicit' }]);
    expect((await chat.respond(chat.first, { accept: true })).status).toBe(409);
    expect((await chat.respond(pending[0].id, NORTH)).body).toMatchObject({ status: 'done', pending: [] });
    expect(chat.seen).toMatchObject({ started: 1, finished: [[TOLD_NORTH]] });
  });

  it('shows a link with its domain in punycode', async () => {
    const chat = await askedBy(generation, [[{ message: 'Pay first.', url: 'https://bücher.example/pay' }]]);
    expect(chat.body.pending).toMatchObject([
      {
        text: 'Rooms asks you to open a page on xn--bcher-kva.example: Pay first.',
        url: 'https://xn--bcher-kva.example/pay',
      },
    ]);
    expect((await chat.respond(chat.first, NORTH)).status).toBe(400);
    await chat.respond(chat.first, { accept: true });
    expect(chat.seen.finished).toEqual([[{ action: 'accept' }]]);
  });

  it.each(['javascript:void(0)', 'https://bank.example@other.example/'])(
    'never offers the link %s',
    async (url) => {
      const chat = await askedBy(generation, [[{ message: 'Go.', url }]]);
      expect(chat.body).toMatchObject({ status: 'done', pending: [] });
      expect(resultsIn(world.model.requests[1]!)[0]).toContain('not a plain http or https address');
    },
  );

  it.each([
    ['Stop', (chat: any) => world.api.post(`${chat.path}/stop`)],
    ['a new message', (chat: any) => chat.ask('Never mind')],
  ])('is dismissed by %s', async (_name, dismiss) => {
    const chat = await askedBy(generation);
    await dismiss(chat);
    expect((await chat.messages())[1]).toMatchObject({ status: 'stopped', parts: [{ state: 'denied' }] });
    expect((await chat.respond(chat.first, NORTH)).status).toBe(409);
    await expect.poll(() => chat.seen.cancelled).toBe(generation === '2025-11-25' ? 1 : 0);
    expect(chat.seen.finished).toEqual([]);
    expect(await chat.executions()).toHaveLength(1);
  });

  it('is not resumed once the tool has been switched off', async () => {
    const chat = await askedBy(generation);
    await world.api.patch(`/tools/${chat.toolId}`, { isActive: false });
    await chat.respond(chat.first, NORTH);
    expect((await chat.reply()).parts[0].state).toBe('failed');
    expect(chat.seen.finished).toEqual([]);
  });

  it('keeps the questions of two parallel calls apart', async () => {
    const { url, seen } = closedAfterTest(await startAskingServer(generation, [[ROOM]]));
    const chat = await chatAt(url);
    world.model.script({ calls: [{ name: 'book_room' }, { name: 'book_room' }] });
    const [first, second] = (await chat.ask()).body.pending;
    expect((await chat.respond(second.id, { accept: false })).body.pending).toEqual([first]);
    await chat.respond(first.id, NORTH);
    expect(resultsIn(world.model.requests[1]!)).toEqual([
      expect.stringContaining('north'),
      expect.stringContaining('decline'),
    ]);
    expect(seen.started).toBe(2);
  });

  it('also comes from the / form, with no model', async () => {
    const { url, seen } = closedAfterTest(await startAskingServer(generation, [[ROOM]]));
    const chat = await chatAt(url, { model: null });
    expect((await chat.command('book_room')).at(-1)).toMatchObject({ status: 'paused' });
    const [question] = (await chat.reply()).parts[0].questions;
    expect((await chat.respond(question.id, NORTH)).body.status).toBe('done');
    expect(seen.finished).toEqual([[TOLD_NORTH]]);
  });
});

it("a member sees a server's question, and answers it in their own chat", async () => {
  const { url, seen } = closedAfterTest(await startAskingServer('2026-07-28', [[ROOM]]));
  const { agentId } = await chatAt(url);
  const { conversations } = (await addMember(world.instance, world.api, 'member')).console();
  const { id } = await conversations.create({ agentId });
  world.model.script({ calls: [{ name: 'book_room' }] });
  await collect(conversations.send({ id, content: 'Book one' }));
  const [call] = (await conversations.get({ id })).messages[1]!.parts as any[];
  await collect(conversations.decide({ id, pendingId: call.questions[0].id, ...NORTH }));
  expect(seen.finished).toEqual([[TOLD_NORTH]]);
});

describe('after a restart', () => {
  it('a server of 2026-07-28 gets the answers given before and after it', async () => {
    const chat = await askedBy('2026-07-28', [[ROOM, SURE]]);
    const { pending } = (await chat.respond(chat.first, NORTH)).body;
    expect(pending).toMatchObject([{ text: 'Rooms asks: Are you sure?' }]);
    const { api } = await world.afterCrash();
    expect((await chat.respond(pending[0].id, { accept: false }, api)).body.status).toBe('done');
    expect(chat.seen).toMatchObject({ started: 1, finished: [[TOLD_NORTH, { action: 'decline' }]] });
  });

  it("an older server's call has ended as unknown, and is not sent again", async () => {
    const chat = await askedBy('2025-11-25');
    expect(Date.parse(chat.body.pending[0].expiresAt)).toBeGreaterThan(Date.now());
    const { api } = await world.afterCrash();
    expect((await api.get(chat.path)).body.messages[1]).toMatchObject({
      status: 'failed',
      parts: [{ state: 'failed', mayHaveRun: true }, { kind: 'interrupted' }],
    });
    expect((await api.get(`/executions?conversationId=${chat.id}`)).body.results).toMatchObject([
      { status: 'unknown' },
    ]);
    expect((await chat.respond(chat.first, NORTH, api)).status).toBe(409);
    expect(chat.seen.started).toBe(1);
  });
});

describe('server-everything', () => {
  async function asking(name: string, given: object = {}) {
    const chat = await chatAt(closedAfterTest(await serveMcp(() => createEverything().server)).url);
    world.model.script({ calls: [{ name, arguments: given }] });
    return { ...chat, pending: (await chat.ask()).body.pending };
  }

  it('gets its form back, with titled choices checked by their values', async () => {
    const chat = await asking('trigger_elicitation_request');
    const fill = (values: object) =>
      chat.respond(chat.pending[0].id, { accept: true, values: { name: 'Ada', ...values } });
    const refused = await fill({
      titledSingleSelectEnum: 'Superman',
      titledMultipleSelectEnum: ['Tuna'],
      birthdate: '2001-02-30',
    });
    expect(Object.keys(refused.body.data.fields)).toHaveLength(3);
    await fill({ titledMultipleSelectEnum: ['fish-2', 'fish-3'] });
    expect(resultsIn(world.model.requests[1]!)[0]).toMatch(/Name: Ada[^]*Favorite Integer: 42[^]*fish-3/);
  });

  it('has its link opened first where it demands that in an error', async () => {
    const chat = await asking('trigger_url_elicitation', { url: 'https://pay.example/1', errorPath: true });
    expect(chat.pending).toMatchObject([{ url: 'https://modelcontextprotocol.io/' }]);
    const { pending } = (await chat.respond(chat.pending[0].id, { accept: true })).body;
    expect(pending).toMatchObject([{ url: 'https://pay.example/1' }]);
    expect((await chat.respond(pending[0].id, { accept: true })).body.content).toContain('User completed');
  });
});
