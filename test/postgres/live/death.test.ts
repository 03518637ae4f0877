import { describe, expect, it } from 'vitest';
import { gate, resultsIn } from '../../chat/world';
import { queryPostgres } from '../../support/database';
import { cancel, cancelOrder, createReplicaWorld, form, NEVER, open, SOON } from './world';

const world = createReplicaWorld();
const HELLO = { content: 'Hello' };
const UNKNOWN = { state: 'failed', mayHaveRun: true };
const INTERRUPTED = { kind: 'interrupted' };

describe('when a replica is killed', { timeout: 90_000 }, () => {
  it('its replies end or pause by themselves, and nothing is sent again', async () => {
    const doomed = await world.startProcess();
    const invoice = { name: 'create_invoice', run: () => NEVER };
    const start = async (chat: { path: string }, shown: string) =>
      (await open(doomed.api, 'POST', `${chat.path}/messages`, HELLO)).shows(shown);

    const followed = await world.chatWith([invoice]);
    world.model.script({ text: 'Creating it.', calls: [{ name: invoice.name }] });
    await start(followed, 'running');
    const approving = await world.chatWith([cancelOrder, invoice]);
    world.model.script({ calls: [cancel('A-1'), { name: invoice.name }] });
    await start(approving, 'awaiting_approval');
    const asking = await world.askingChat(form('Which room?'));
    await doomed.api.post(`${asking.path}/messages`, HELLO);
    const survivor = await world.chatWith([invoice]);
    const held = gate();
    world.model.script({ text: ['Still', held.opened, ' here'] });
    const surviving = await open(world.other.api, 'POST', `${survivor.path}/messages`, HELLO);
    await surviving.shows('Still');
    await expect.poll(() => [...followed.calls(), ...approving.calls()], SOON).toHaveLength(2);
    const storedParts = () =>
      world.instance.runtime.db.messagePart.findMany({
        where: { message: { conversationId: approving.id } },
      });
    await expect.poll(async () => JSON.stringify(await storedParts()), SOON).toContain('awaiting_approval');
    const follower = await open(world.api, 'GET', `${followed.path}/events`);

    await doomed.stop('SIGKILL');
    const statuses = () =>
      Promise.all([followed, approving, asking, survivor].map(({ id }) => world.storedStatus(id)));
    await expect.poll(statuses, SOON).toEqual(['failed', 'paused', 'failed', 'streaming']);

    expect((await follower.ended).slice(-2)).toMatchObject([
      { message: { parts: [{ text: 'Creating it.' }, UNKNOWN, INTERRUPTED] } },
      { status: 'failed' },
    ]);
    expect((await asking.reply()).parts).toMatchObject([UNKNOWN, INTERRUPTED]);
    held.open();
    expect((await surviving.ended).at(-1).status).toBe('done');

    expect((await approving.answer((await approving.reply()).parts[0].id, true)).body.status).toBe('done');
    expect(resultsIn(world.model.requests.at(-1)!)).toEqual([
      'A-1 is cancelled',
      expect.stringContaining('it may have run'),
    ]);
    expect((await followed.ask()).body.status).toBe('done');
    expect([followed.calls().length, approving.calls().length, asking.seen.started]).toEqual([1, 2, 1]);
  });

  it('an approval that it had begun is not run again, and a call that another holds can still be answered', async () => {
    const doomed = await world.startProcess();
    const approving = await world.chatWith([{ ...cancelOrder, run: () => NEVER }]);
    world.model.script({ calls: [cancel('A-1')] });
    const [approval] = (await approving.ask()).body.pending;
    await open(doomed.api, 'POST', `${approving.path}/decisions/${approval.id}`, { accept: true });
    await expect.poll(approving.calls, SOON).toHaveLength(1);
    const asking = await world.askingChat(form('First?'), form('Second?'));
    const [first] = (await asking.ask()).body.pending;
    const [second] = (await doomed.api.create(`${asking.path}/pending/${first.id}`, { accept: true }))
      .pending;

    await doomed.stop('SIGKILL');
    expect((await approving.answer(approval.id, true)).status).toBe(409);
    expect((await approving.reply()).parts).toMatchObject([UNKNOWN, INTERRUPTED]);
    expect(approving.calls()).toHaveLength(1);
    expect((await asking.answer(second.id, true)).body.status).toBe('done');
    expect(asking.seen.finished).toHaveLength(1);
  });
});

it(
  'a replica that hangs loses its reply, and writes nothing when it wakes',
  { timeout: 90_000 },
  async () => {
    const frozen = await world.startProcess();
    const held = gate();
    const chat = await world.chatWith([{ name: 'create_invoice' }]);
    world.model.script({ text: [held.opened, 'Too late'], calls: [{ name: 'create_invoice' }] });
    const sent = await open(frozen.api, 'POST', `${chat.path}/messages`, HELLO);
    await expect.poll(() => world.model.requests, SOON).toHaveLength(1);

    frozen.child.kill('SIGSTOP');
    held.open();
    expect((await chat.ask('Anyone?')).body.content).toContain('Anyone?');
    const stored = await chat.messages();
    expect(stored[1]).toMatchObject({ status: 'failed', parts: [INTERRUPTED] });

    frozen.child.kill('SIGCONT');
    expect((await sent.ended).at(-1).status).toBe('failed');
    expect(await chat.messages()).toEqual(stored);
    expect(chat.calls()).toEqual([]);
    expect((await frozen.api.post(`${chat.path}/messages`, HELLO)).status).toBe(200);
  },
);

it('a replica whose connection for locks is cut gives its reply up, and takes the next', async () => {
  const chat = await world.chatWith([{ name: 'get_slow', run: () => NEVER }]);
  world.model.script({ calls: [{ name: 'get_slow' }] });
  const asking = chat.ask();
  await expect.poll(chat.calls, SOON).toHaveLength(1);
  await queryPostgres(
    world.shared().DATABASE_URL,
    'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1',
    [`patchbay replica ${world.instance.runtime.bus.replicaId}`],
  );
  expect((await asking).body.code).toBe('MODEL_FAILED');
  await expect.poll(() => world.storedStatus(chat.id), SOON).toBe('failed');
  expect((await chat.ask()).body.status).toBe('done');
});
