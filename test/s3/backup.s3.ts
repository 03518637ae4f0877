import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MB, uploadForm } from '../files/samples';
import { filledPlace, namesIn, newPlace, type Place } from '../operator/place';
import { closedAfterTest } from '../support/suite';
import { startSeaweedFs } from './seaweedfs';

let s3: Awaited<ReturnType<typeof startSeaweedFs>>;
beforeAll(async () => void (s3 = await startSeaweedFs()));
afterAll(() => s3.close());

const inBucket = (prefix: string) => ({ ...s3.settings, PATCHBAY_S3_PREFIX: prefix });
const onDisk = ({ directory }: Place) => namesIn(join(directory, 'patchbay.files'));

test('uploads move from the disk to a bucket, and back', async () => {
  const first = await filledPlace('sqlite');
  const [second, third] = [await newPlace('sqlite', inBucket('moved')), await newPlace('sqlite')];
  const running = closedAfterTest(await first.start());
  const large = randomBytes(10 * MB).toString('hex');
  const { id } = (await uploadForm(running, large, 'large.txt')).body;

  await first.succeed(['backup', first.path('backup')]);
  await second.succeed(['restore', first.path('backup')]);
  expect((await s3.keys()).toSorted()).toEqual(onDisk(first).map((key) => `moved/${key}`));
  expect(onDisk(second)).toEqual([]);

  expect(await second.refusal(['backup', second.path('backup')], { PATCHBAY_S3_PREFIX: 'wrong' })).toMatch(
    /is missing/,
  );
  await second.succeed(['backup', second.path('backup')]);
  await third.succeed(['restore', second.path('backup')]);
  expect(readFileSync(join(third.directory, 'patchbay.files', id), 'utf8') === large).toBe(true);
  await second.expectToWork();
  await third.expectToWork();
});
