import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { request, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { sweepAttachments } from '@/lib/features/attachments/sweep';
import type { Environment } from '@/lib/platform/settings';
import { startInstance, type Instance } from '../support/instance';
import { startModelStandIn, type ModelStandIn } from '../support/model-stand-in';
import { widgetClient } from '../support/widget';
import { AS_ADMIN, download, filesOnDisk, MB, PNG, put, uploadForm } from './samples';

const sha256 = (bytes: Buffer) => createHash('sha256').update(bytes).digest('hex');
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000 });

const BODIES = [
  { name: 'a raw body', type: 'application/octet-stream', start: '', end: '' },
  {
    name: 'a form',
    type: 'multipart/form-data; boundary=edge',
    start: '--edge\r\nContent-Disposition: form-data; name="file"; filename="big.bin"\r\n\r\n',
    end: '\r\n--edge--\r\n',
  },
];

/** What must hold wherever the bytes are kept. */
export function describeStorage(
  settings: () => Environment,
  storedIds: (instance: Instance) => Promise<string[]>,
) {
  describe('storage', () => {
    let instance: Instance;
    let model: ModelStandIn;
    beforeAll(
      async () =>
        void ([instance, model] = await Promise.all([startInstance(settings()), startModelStandIn()])),
    );
    afterAll(() => Promise.all([instance.close(), model.close()]));

    const stored = () => storedIds(instance);
    const everything = async () => ({
      stored: await stored(),
      incoming: filesOnDisk(instance, 'incoming'),
      rows: await instance.runtime.db.attachment.count(),
    });
    const arrivedBytes = () =>
      statSync(join(instance.dataDirectory, 'patchbay.incoming', filesOnDisk(instance, 'incoming')[0]!)).size;

    /** An upload of unknown length, which the test writes piece by piece. */
    function begin({ type, start }: (typeof BODIES)[number]) {
      const headers = { ...AS_ADMIN, 'content-type': type };
      const sending = request(`${instance.url}/api/v1/attachments`, { method: 'POST', headers });
      sending.on('error', () => {}).write(start);
      const answer = async () => {
        const [response] = (await once(sending, 'response')) as [IncomingMessage];
        return { status: response.statusCode, body: (await json(response)) as any };
      };
      return { sending, answer };
    }

    describe.each(BODIES)('$name', (body) => {
      test('of 20 MB is on disk while it is still being sent, and comes back whole', async () => {
        const bytes = randomBytes(20 * MB);
        const { sending, answer } = begin(body);
        for (let sent = 2 * MB; sent <= bytes.length; sent += 2 * MB) {
          sending.write(bytes.subarray(sent - 2 * MB, sent));
          // A form's parser holds back what might be the start of its boundary.
          await eventually(() => expect(arrivedBytes()).toBeGreaterThan(sent - 100));
        }
        sending.end(body.end);
        const { status, body: file } = await answer();
        expect([status, file.sizeBytes, file.sha256]).toEqual([201, bytes.length, sha256(bytes)]);
        expect(sha256(await download(file.url))).toBe(file.sha256);
        expect(
          sha256(await download(`${instance.url}/api/v1/attachments/${file.id}/content`, AS_ADMIN)),
        ).toBe(file.sha256);
        expect(await everything()).toMatchObject({ stored: expect.arrayContaining([file.id]), incoming: [] });
      });

      test('is refused at its first byte past 25 MB, before it ends', async () => {
        const before = await everything();
        const { sending, answer } = begin(body);
        sending.write(Buffer.alloc(25 * MB + 1));
        expect(await answer()).toEqual({
          status: 413,
          body: { code: 'PAYLOAD_TOO_LARGE', message: 'The file is over the limit of 25 MB.' },
        });
        sending.destroy();
        expect(await everything()).toEqual(before);
      });

      test('that breaks off leaves nothing behind', async () => {
        const before = await everything();
        const { sending } = begin(body);
        sending.write(Buffer.alloc(MB));
        await eventually(() => expect(arrivedBytes()).toBeGreaterThan(0));
        sending.destroy();
        await eventually(async () => expect(await everything()).toEqual(before));
        expect(instance.logLines.filter((line) => line.includes('"level":50'))).toEqual([]);
      });
    });

    test('takes exactly 25 MB, and refuses more by its announced length alone', async () => {
      expect((await uploadForm(instance, Buffer.alloc(25 * MB), 'limit.bin')).status).toBe(201);
      const announced = request(`${instance.url}/api/v1/attachments`, {
        method: 'POST',
        headers: { ...AS_ADMIN, 'content-length': 26 * MB },
      });
      announced.on('error', () => {}).flushHeaders();
      expect((await once(announced, 'response'))[0].statusCode).toBe(413);
      announced.destroy();
    });

    /** In an organization of its own: a contact, a file that they sent, and one that they only uploaded. */
    async function populate() {
      const { api, organizationId } = await instance.addOrganization();
      const fields = {
        name: 'M',
        provider: 'openai',
        model: 'm',
        contextWindow: 8000,
        baseUrl: model.url,
        apiKey: 'sk-test',
      };
      const modelId = (await api.create('/models', fields)).id;
      const agentId = (await api.create('/agents', { name: 'A', slug: 'a', tools: [], modelId })).id;
      const inboxId = (await api.create('/inboxes', { name: 'Shop', agentId })).id;
      const { contactId, widgetToken } = await api.create('/setup-contact-credentials', {
        sourceId: 'c',
        inboxId,
        mcpCredentials: [],
      });
      const widget = widgetClient(instance.url, widgetToken);
      const upload = async () => {
        const { uploadUrl } = await widget.create('/attachments/uploads', {
          filename: 'a.png',
          sizeBytes: PNG.length,
        });
        return (await put(uploadUrl, PNG)).body;
      };
      const [sent, unsent] = [await upload(), await upload()];
      const conversationId = (await widget.create('/conversations', { agentId })).id;
      model.script({ text: 'Thanks.' });
      await widget.create(`/conversations/${conversationId}/messages`, { attachments: [sent.id] });
      expect(model.requests.at(-1)!.images).toEqual([PNG.toString('base64')]);
      return { api, widget, organizationId, agentId, contactId, conversationId, sent, unsent };
    }
    type Populated = Awaited<ReturnType<typeof populate>>;

    test.each<[string, (all: Populated) => Promise<unknown>, boolean]>([
      ['the file', ({ widget, sent }) => widget.delete(`/attachments/${sent.id}`), true],
      [
        'the conversation',
        ({ widget, conversationId }) => widget.delete(`/conversations/${conversationId}`),
        true,
      ],
      ['the agent', ({ api, agentId }) => api.delete(`/agents/${agentId}`), true],
      ['the contact', ({ api, contactId }) => api.delete(`/contacts/${contactId}`), false],
      [
        'the organization',
        ({ organizationId }) => instance.runtime.db.organization.delete({ where: { id: organizationId } }),
        false,
      ],
    ])('deleting %s ends its link at once, and removes its bytes', async (_what, remove, keepsUnsent) => {
      const all = await populate();
      await remove(all);
      expect((await fetch(all.sent.url)).status).toBe(404);
      await sweepAttachments(instance.runtime);
      const left = await stored();
      expect([left.includes(all.sent.id), left.includes(all.unsent.id)]).toEqual([false, keepsUnsent]);
    });

    test('an upload goes when it is unfinished after 20 minutes or unsent after a day', async () => {
      const { sent, unsent, widget } = await populate();
      const { id } = await widget.create('/attachments/uploads', { filename: 'never', sizeBytes: 1 });
      const afterMinutes = async (minutes: number) => {
        await sweepAttachments(instance.runtime, undefined, Date.now() + minutes * 60_000);
        const where = { id: { in: [sent.id, unsent.id, id] } };
        return (await instance.runtime.db.attachment.findMany({ where, orderBy: { id: 'asc' } })).map(
          (row) => row.id,
        );
      };
      expect(await afterMinutes(19)).toEqual([sent.id, unsent.id, id]);
      expect(await afterMinutes(21)).toEqual([sent.id, unsent.id]);
      expect(await afterMinutes(24 * 60 + 1)).toEqual([sent.id]);
      expect(await stored()).toContain(sent.id);
      expect(await stored()).not.toContain(unsent.id);
    });
  });
}
