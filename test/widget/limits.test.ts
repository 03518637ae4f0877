import { expect, test } from 'vitest';
import { PER_MINUTE } from '@/lib/features/widget/limits';
import type { RestClient } from '../support/rest-client';
import { sharedInstance } from '../support/suite';
import { admitVisitor, widgetClient, widgetRpc } from '../support/widget';

// Behind a trusted proxy, so that a test can say from which address a request comes.
const instance = sharedInstance({ PATCHBAY_TRUSTED_PROXIES: '127.0.0.1' });
const { message: LIMIT } = PER_MINUTE;
const from = (address: string) => ({ 'x-forwarded-for': address });
let agents = 0;

async function addInbox() {
  const { id: agentId } = await instance.api.create('/agents', {
    name: 'Agent',
    slug: `agent-${++agents}`,
    tools: [],
  });
  const { id } = await instance.api.create('/inboxes', { name: 'Support', agentId, allowsAnonymous: true });
  function guestWith(token: string, address: string) {
    const api = widgetClient(instance.url, token, id, from(address));
    // Of an agent that is not there: it counts like any other, and stores nothing.
    const send = () => api.post('/conversations', { agentId: 'none' });
    const spend = async (count: number) =>
      (await Promise.all(Array.from({ length: count }, send))).filter(({ status }) => status !== 429).length;
    return { api, token, send, spend };
  }
  return {
    id,
    agentId,
    visitor: async (address: string) =>
      guestWith((await admitVisitor(instance.url, id, from(address))).token, address),
    async contact(address: string) {
      const session = await instance.api.create('/setup-contact-credentials', {
        sourceId: id,
        mcpCredentials: [],
      });
      return guestWith(session.widgetToken, address);
    },
  };
}

test('a visitor past the limit is told when to come back, can still read, and holds up nobody', async () => {
  const inbox = await addInbox();
  const [greedy, other] = [await inbox.visitor('192.0.2.1'), await inbox.visitor('192.0.2.1')];
  expect(await greedy.spend(LIMIT.address + 5)).toBe(LIMIT.visitor);

  const overRest = await greedy.send();
  const overRpc = await instance.host.handleRpc(
    widgetRpc('conversations.create', greedy.token, { agentId: inbox.agentId }),
    undefined,
  );
  for (const { status, headers } of [overRest, overRpc]) {
    expect(status).toBe(429);
    expect(Number(headers.get('retry-after'))).toSatisfy((seconds: number) => seconds >= 1 && seconds <= 60);
  }
  expect((await greedy.api.get('/conversations')).status).toBe(200);
  expect(await other.spend(1)).toBe(1);
});

test.each([
  ['IPv4 address', () => '192.0.2.1', '192.0.2.2'],
  ['IPv6 network', (index: number) => `2001:db8:0:1f${index}::1`, '2001:db8:0:200::1'],
])(
  'new visitors from one %s share a limit, which contacts there do not',
  async (_name, addressOf, elsewhere) => {
    const inbox = await addInbox();
    let taken = 0;
    for (let index = 0; index <= LIMIT.address / LIMIT.visitor; index++)
      taken += await (await inbox.visitor(addressOf(index))).spend(LIMIT.visitor);
    expect(taken).toBe(LIMIT.address);
    expect(await (await inbox.visitor(elsewhere)).spend(1)).toBe(1);
    expect(await (await inbox.contact(addressOf(0))).spend(LIMIT.contact + 1)).toBe(LIMIT.contact);
  },
);

test("visitors from everywhere share their inbox's limit, and not another's", async () => {
  const [inbox, other] = [await addInbox(), await addInbox()];
  let taken = 0;
  for (let index = 0; index <= LIMIT.inbox / LIMIT.visitor; index++)
    taken += await (await inbox.visitor(`192.0.2.${index}`)).spend(LIMIT.visitor);
  expect(taken).toBe(LIMIT.inbox);
  expect(await (await inbox.contact('192.0.2.1')).spend(1)).toBe(1);
  expect(await (await other.visitor('192.0.2.1')).spend(1)).toBe(1);
});

test('an address gets only so many new visitors, and one who returns is not new', async () => {
  const { id } = await addInbox();
  const admit = (headers = {}) => admitVisitor(instance.url, id, { ...from('192.0.2.1'), ...headers });
  const admitted = await Promise.all(Array.from({ length: PER_MINUTE.visit.address }, () => admit()));
  const refused = await admit();
  expect([refused.status, refused.headers.has('retry-after')]).toEqual([429, true]);
  expect((await admit({ authorization: `Widget ${admitted.at(-1)!.token}` })).status).toBe(200);
});

const announce = async (guest: Promise<{ api: RestClient }>) =>
  (await guest).api.post('/attachments/uploads', { filename: 'a.png', sizeBytes: 25 * 1024 * 1024 });

test("one address cannot take up all visitors' room for files, by coming back as new visitors", async () => {
  const inbox = await addInbox();
  const answers = [];
  for (let count = 0; count < 41; count++) answers.push(await announce(inbox.visitor('198.51.100.1')));
  expect((await announce(inbox.visitor('198.51.100.2'))).status).toBe(201);
  expect(answers.filter(({ status }) => status === 201)).toHaveLength(4);
  expect(answers.at(-1)).toMatchObject({ status: 429, body: { message: expect.stringContaining('100 MB') } });
  expect((await announce(inbox.contact('198.51.100.1'))).status).toBe(201);
});

test('all visitors together store 1 GB a day, which takes nothing from contacts', async () => {
  await instance.runtime.db.attachment.deleteMany();
  const inbox = await addInbox();
  for (let count = 0; count < 40; count++)
    expect((await announce(inbox.visitor(`203.0.113.${count}`))).status).toBe(201);
  const { status, body } = await announce(inbox.visitor('203.0.113.40'));
  expect([status, body.message]).toEqual([429, expect.stringContaining('from visitors')]);
  expect((await announce(inbox.contact('203.0.113.40'))).status).toBe(201);
});

test('a very long message is refused before it reaches the model', async () => {
  const inbox = await addInbox();
  const { api } = await inbox.visitor('192.0.2.1');
  const { id } = await api.create('/conversations', { agentId: inbox.agentId });
  const { status, body } = await api.post(`/conversations/${id}/messages`, { content: 'x'.repeat(20_000) });
  expect([status, body.message]).toEqual([413, expect.stringContaining('too long')]);
});
