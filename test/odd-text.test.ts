// Text that one database or the other would refuse if it came there as it is.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld } from './chat/world';

const world = createWorld();
const ODD = 'odd\0 \ud83d end';
/** SQLite keeps a NUL, and PostgreSQL has the replacement character for it. */
const KEPT = expect.stringMatching(/^odd.+ end$/);

test('a NUL and half a surrogate pair can be saved, listed and searched for', async () => {
  const { api } = world;
  const { toolId } = await world.addTool([{ name: 'get_one' }], {
    tool: { displayName: ODD, description: ODD },
  });
  await api.create('/agents', { name: ODD, slug: 'odd', instructions: ODD, tools: [{ toolId }] });
  const contact = await api.create('/contacts', { name: ODD, metadata: { [ODD]: ODD } });
  expect(contact).toMatchObject({ name: KEPT, metadata: { [ODD]: ODD } });
  for (const list of ['tools', 'agents', 'contacts', 'audit-events']) {
    expect((await api.get(`/${list}?search=ODD`)).body.count).toBeGreaterThan(0);
    expect((await api.get(`/${list}?search=%00`)).status).toBe(200);
  }
  expect((await api.get('/tools/%00')).status).toBe(404);
});

test('they pass through a chat, from the user, the model and the server', async () => {
  const chat = await world.chatWith([{ name: 'get_one', run: () => ODD }]);
  world.model.script({ calls: [{ name: 'get_one', arguments: { text: ODD } }] }, { text: ODD });
  await chat.send(ODD);
  const [question, reply] = await chat.messages();
  expect([question.parts[0].text, reply.status, reply.parts.at(-1).text]).toEqual([ODD, 'done', ODD]);
  expect(await chat.executions()).toMatchObject([
    { input: { text: ODD }, output: { content: [{ text: ODD }] } },
  ]);
});

test('the longest contact fits its index', async () => {
  let seed = 0;
  // Random, since an index entry is compressed. Each letter has four bytes.
  const letter = fc.integer({ min: 0x2_0000, max: 0x2_a6df });
  const text = (length: number) =>
    String.fromCodePoint(...fc.sample(letter, { numRuns: length, seed: ++seed, unbiased: true }));
  const fields = { name: text(200), sourceId: text(255), phoneNumber: text(50) };
  const refused = await world.api.post('/contacts', { ...fields, email: `${text(252)}@a` });
  expect([refused.status, refused.body.message]).toEqual([400, 'email: Enter an email address.']);
  expect(await world.api.create('/contacts', { ...fields, email: `${text(63)}@a` })).toMatchObject(fields);
});

test.each(['executions', 'executions/export', 'audit-events'])(
  '%s takes the first and the last date',
  async (list) => {
    for (const [from, to] of [
      ['0000-01-01', '9999-12-31'],
      ['0000-01-01T00:00:00%2B14:00', '9999-12-31T23:59:59-12:00'],
    ]) {
      const all = await world.api.get(`/${list}`);
      const spanned = await world.api.get(`/${list}?from=${from}&to=${to}`);
      expect([spanned.status, spanned.body?.count ?? spanned.text]).toEqual([
        200,
        all.body?.count ?? all.text,
      ]);
    }
  },
);
