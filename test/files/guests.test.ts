import { expect, test } from 'vitest';
import { issueToken } from '@/lib/features/widget/tokens';
import { newId } from '@/lib/platform/ids';
import { createWorld } from '../chat/world';
import type { RestClient } from '../support/rest-client';
import { widgetClient } from '../support/widget';
import { download, MB, PNG, put } from './samples';

const world = createWorld();

async function openInbox() {
  const { agentId } = await world.chatWith([{ name: 'get_order' }]);
  const { id: inbox } = await world.api.create('/inboxes', { name: 'Shop', agentId, allowsAnonymous: true });
  const org = (await world.api.get('/organization')).body.id;
  const { url, runtime } = world.instance;
  return {
    agentId,
    async contact() {
      const fields = { sourceId: newId('customer'), inboxId: inbox, mcpCredentials: [] };
      return widgetClient(url, (await world.api.create('/setup-contact-credentials', fields)).widgetToken);
    },
    async visitor() {
      const claims = { kind: 'visitor', sub: newId('visitor'), org, inbox } as const;
      return widgetClient(url, (await issueToken(runtime.keyring, claims)).widgetToken);
    },
  };
}

const prepare = (api: RestClient, sizeBytes: number) =>
  api.post('/attachments/uploads', { filename: 'a.png', sizeBytes });
const upload = async (api: RestClient) =>
  (await put((await prepare(api, PNG.length)).body.uploadUrl, PNG)).body;

test.each(['contact', 'visitor'] as const)("a %s's files are closed to every other token", async (kind) => {
  const inbox = await openInbox();
  const { agentId } = inbox;
  const owner = await inbox[kind]();
  const [sent, unsent] = [await upload(owner), await upload(owner)];
  const { id } = await owner.create('/conversations', { agentId });
  await owner.create(`/conversations/${id}/messages`, { attachments: [sent.id] });

  for (const other of [await inbox.contact(), await inbox.visitor()]) {
    const own = await other.create('/conversations', { agentId });
    for (const file of [sent, unsent]) {
      const answers = [
        await other.get(`/attachments/${file.id}`),
        await other.delete(`/attachments/${file.id}`),
        await other.post(`/conversations/${own.id}/messages`, { attachments: [file.id] }),
      ];
      expect(answers.map(({ status }) => status)).toEqual([404, 404, 404]);
    }
  }
  for (const file of [sent, unsent])
    expect(await download((await owner.get(`/attachments/${file.id}`)).body.url)).toEqual(PNG);

  const asAdmin = [
    await world.api.get(`/attachments/${sent.id}`),
    await world.api.delete(`/attachments/${sent.id}`),
    await world.api.get(`/attachments/${unsent.id}`),
  ];
  expect(asAdmin.map(({ status }) => status)).toEqual([200, 403, 404]);
});

test('a visitor stores 50 MB a day, however many uploads begin at once', async () => {
  const visitor = await (await openInbox()).visitor();
  expect((await visitor.post('/attachments', 'Unannounced')).status).toBe(403);
  const answers = await Promise.all([1, 2, 3, 4].map(() => prepare(visitor, 20 * MB)));
  const refused = answers.filter(({ status }) => status === 429);
  expect(refused).toHaveLength(2);
  expect(refused[0]!.body.message).toContain('20 files or 50 MB a day');
  expect(Number(refused[0]!.headers.get('retry-after'))).toBeGreaterThan(86_000);

  await visitor.delete(`/attachments/${answers.find(({ status }) => status === 201)!.body.id}`);
  expect((await prepare(visitor, 20 * MB)).status).toBe(201);
});
