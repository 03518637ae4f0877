import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { download, filesOnDisk, MB, put, storedFiles } from '../files/samples';
import type { Instance } from '../support/instance';
import { startReplicas } from '../support/replicas';
import { ADMIN } from '../support/rest-client';
import { closedAfterTest } from '../support/suite';

test('replicas that start at once set an empty database up once', async () => {
  const { api, replicas } = closedAfterTest(await startReplicas(4));
  expect([(await api.get('/tools')).status, await replicas[0].runtime.db.organization.count()]).toEqual([
    200, 1,
  ]);
});

test("a replica accepts another's setup link, and no other", async () => {
  const unclaimed = { PATCHBAY_ADMIN_EMAIL: '', PATCHBAY_ADMIN_PASSWORD: '', PATCHBAY_ADMIN_API_KEY: '' };
  const [a, b] = closedAfterTest(await startReplicas(2, unclaimed)).replicas;
  const claim = (token: unknown) =>
    b.host.completeSetup({
      token,
      name: 'Admin',
      email: ADMIN.email,
      password: ADMIN.password,
      organizationName: 'Shop',
    });
  await expect(claim('0'.repeat(48))).rejects.toThrow(/not valid/);
  await claim(new URL(a.setupUrl!).searchParams.get('token'));
  expect(await a.runtime.db.user.count()).toBe(1);
});

test('without S3, a file outlives the replica that took it, and is erased by another', async () => {
  const cluster = closedAfterTest(await startReplicas());
  const [a, b] = cluster.replicas;
  const bytes = randomBytes(3 * MB + 1);
  const { uploadUrl } = await b.api.create('/attachments/uploads', {
    filename: 'a.bin',
    sizeBytes: bytes.length,
  });
  const { body } = await put(uploadUrl.replace(cluster.url, a.url), bytes);
  expect([...filesOnDisk(a, 'files'), ...filesOnDisk(a, 'incoming')]).toEqual([]);
  cluster.takeOut(a);
  await a.close();

  expect((await download(body.url)).equals(bytes)).toBe(true);
  await b.api.delete(`/attachments/${body.id}`);
  expect(await storedFiles(b)).toEqual([]);
});

test('the example has one set of orders, and starts afresh when its replica goes', async () => {
  const [a, b] = closedAfterTest(await startReplicas()).replicas;
  const { toolId } = await a.api.create('/tools/example');
  await a.api.patch(`/tools/${toolId}`, { mcpAllowedTools: ['get_order_status', 'cancel_order'] });
  const statusOn = async ({ api }: Instance, name = 'get_order_status') =>
    (await api.post(`/tools/${toolId}/call`, { name, arguments: { order_id: 'A-1002' } })).body.result
      ?.structuredContent.status;

  const first = await statusOn(a);
  expect([await statusOn(b, 'cancel_order'), await statusOn(a), await statusOn(b)]).toEqual(
    Array(3).fill('cancelled'),
  );
  await a.stop();
  expect(first).not.toBe('cancelled');
  await expect.poll(() => statusOn(b), { timeout: 10_000 }).toBe(first);
});
