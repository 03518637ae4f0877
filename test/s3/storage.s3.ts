import { afterAll, beforeAll, expect, test } from 'vitest';
import { sweepAttachments } from '@/lib/features/attachments/sweep';
import { filesOnDisk, PNG, put, uploadForm } from '../files/samples';
import { describeStorage } from '../files/storage-suite';
import { startInstance } from '../support/instance';
import { closedAfterTest } from '../support/suite';
import { startSeaweedFs } from './seaweedfs';

let s3: Awaited<ReturnType<typeof startSeaweedFs>>;
beforeAll(async () => void (s3 = await startSeaweedFs()));
afterAll(() => s3.close());

describeStorage(
  () => ({ ...s3.settings, PATCHBAY_S3_PREFIX: 'patchbay/files' }),
  async () => (await s3.keys()).map((key) => key.replace('patchbay/files/', '')),
);

test('the bytes are in the bucket alone, which is closed to strangers', async () => {
  const instance = closedAfterTest(await startInstance(s3.settings));
  const { body } = await uploadForm(instance, PNG, 'photo.png');
  expect(await s3.keys()).toContain(body.id);
  expect(filesOnDisk(instance, 'files')).toEqual([]);
  const { PATCHBAY_S3_ENDPOINT: endpoint, PATCHBAY_S3_BUCKET: bucket } = s3.settings;
  expect((await fetch(`${endpoint}/${bucket}/${body.id}`)).status).toBe(403);
});

test.each([
  [{ PATCHBAY_S3_SECRET_ACCESS_KEY: 'a-wrong-secret' }, '403, SignatureDoesNotMatch'],
  [{ PATCHBAY_INTERNAL_CIDRS: '' }, 'PATCHBAY_INTERNAL_CIDRS'],
])(
  'with %j an upload names the cause to a key but not to a link, and is not listed',
  async (wrong, cause) => {
    const instance = closedAfterTest(await startInstance({ ...s3.settings, ...wrong }));
    const { status, body } = await uploadForm(instance, PNG, 'photo.png');
    expect([status, body.message]).toEqual([502, expect.stringContaining(cause)]);
    expect(body.message + instance.logLines.join()).not.toMatch(/a-wrong-secret|secret\+key/);
    const { uploadUrl } = await instance.api.create('/attachments/uploads', {
      filename: 'a',
      sizeBytes: PNG.length,
    });
    expect((await put(uploadUrl, PNG)).body.message).toBe('This did not work. Try again later.');
    expect(instance.logLines.join()).toContain(cause);
    expect((await instance.api.get('/attachments')).body.count).toBe(0);
    expect(filesOnDisk(instance, 'incoming')).toEqual([]);
  },
);

test('a file that is deleted during an outage is removed after it', async () => {
  const instance = closedAfterTest(await startInstance(s3.settings));
  const { body } = await uploadForm(instance, PNG, 'photo.png');
  instance.runtime.settings.PATCHBAY_S3_SECRET_ACCESS_KEY = 'a-wrong-secret';
  expect((await instance.api.delete(`/attachments/${body.id}`)).status).toBe(204);
  expect(await s3.keys()).toContain(body.id);

  Object.assign(instance.runtime.settings, s3.settings);
  expect((await fetch(body.url)).status).toBe(404);
  await sweepAttachments(instance.runtime);
  expect(await s3.keys()).not.toContain(body.id);
});
