import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { uploadForm } from '../files/samples';
import { listenOnLoopback } from '../support/loopback';
import { HEADLESS_SETUP } from '../support/rest-client';
import { closedAfterTest } from '../support/suite';
import { namesIn, newPlace, sharedBackup } from './place';

vi.setConfig({ testTimeout: 120_000 });
const source = sharedBackup();
const UNCLAIMED = Object.fromEntries(Object.keys(HEADLESS_SETUP).map((name) => [name, '']));

function withHeader(bytes: Buffer, changes: object) {
  const [kind, json, , ...rest] = bytes.toString('latin1').split('\n');
  const changed = JSON.stringify({ ...JSON.parse(json!), ...changes });
  return Buffer.from([kind, changed, hash('sha256', changed), ...rest].join('\n'), 'latin1');
}

test.each<[string, (bytes: Buffer) => Buffer, RegExp]>([
  ['another kind of file', () => Buffer.from('SQLite format 3\0'), /is not a Patchbay backup/],
  ['a cut file', (bytes) => bytes.subarray(0, -20), /is cut short/],
  [
    'a damaged file',
    (bytes) => Buffer.from(bytes.map((byte, at) => (at === bytes.length - 30 ? ~byte : byte))),
    /is damaged at or after byte \d+/,
  ],
  [
    'a newer schema',
    (bytes) => withHeader(bytes, { migration: '9999_next.sql', release: '9.0.0' }),
    /newer release \(9\.0\.0\)/,
  ],
  ['a newer format', (bytes) => withHeader(bytes, { format: 2 }), /newer release/],
])('%s is refused before anything is made', async (_name, spoil, cause) => {
  const target = await newPlace();
  writeFileSync(target.path('backup'), spoil(readFileSync(source.file)));
  expect(await target.refusal(['restore', target.path('backup')])).toMatch(cause);
  expect(namesIn(target.path())).toEqual(['backup']);
});

test('a wrong secret and a missing file are named', async () => {
  const target = await newPlace();
  expect(await target.refusal(['restore', source.file], { PATCHBAY_SECRET: 'x'.repeat(32) })).toMatch(
    /^PATCHBAY_SECRET is not the secret that .* was made with/,
  );
  expect(await target.refusal(['restore', target.path('none')])).toMatch(/^There is no file/);
});

test('a database that holds data is left as it is', async () => {
  const before = await source.rows();
  expect(await source.refusal(['restore', source.file])).toMatch(/already holds data, in the table \w+/);
  expect(await source.rows()).toEqual(before);
});

test('a database that cannot be read is named, and left as it is', async () => {
  const target = await newPlace('sqlite');
  const database = join(target.directory, 'patchbay.db');
  mkdirSync(target.directory);
  writeFileSync(database, 'torn'.repeat(1000));
  expect(await target.refusal(['restore', source.file])).toContain(`${database} cannot be read`);
  expect(readFileSync(database, 'utf8')).toBe('torn'.repeat(1000));
});

test('an instance that was never set up takes a backup, once it has stopped', async () => {
  const target = await newPlace();
  const running = closedAfterTest(await target.start({ ...UNCLAIMED, PATCHBAY_SECRET: 'y'.repeat(32) }));
  expect(await target.refusal(['restore', source.file])).toMatch(/^Patchbay is running on .* Stop/);
  await running.close();
  await target.succeed(['restore', source.file]);
  expect(await target.rows()).toEqual(await source.rows());
});

test('a restore that fails takes back the uploads that it added, and no others', async () => {
  const [place, target] = [await newPlace('sqlite'), await newPlace('sqlite')];
  const instance = closedAfterTest(await place.start());
  for (const name of ['a.txt', 'b.txt', 'c.txt']) await uploadForm(instance, 'text', name);
  await place.succeed(['backup', place.path('backup')]);
  const [present, , blocked] = namesIn(join(place.directory, 'patchbay.files'));
  const stored = join(target.directory, 'patchbay.files');
  mkdirSync(join(stored, blocked!), { recursive: true });
  writeFileSync(join(stored, present!), 'text');

  expect(await target.refusal(['restore', place.path('backup')])).toMatch(/^The restore failed: EISDIR/);
  expect(namesIn(stored)).toEqual([present, blocked]);
});

test('a restore that fails at its last step leaves an empty database, and can be run again', async () => {
  const target = await newPlace();
  // The guard refuses this address before any connection is made.
  const unusable = {
    PATCHBAY_INTERNAL_CIDRS: '',
    PATCHBAY_S3_ENDPOINT: closedAfterTest(await listenOnLoopback(() => {})).origin,
    PATCHBAY_S3_BUCKET: 'uploads',
    PATCHBAY_S3_ACCESS_KEY_ID: 'id',
    PATCHBAY_S3_SECRET_ACCESS_KEY: 'key',
  };
  expect(await target.refusal(['restore', source.file], unusable)).toMatch(
    /^The restore failed: The file storage .*PATCHBAY_INTERNAL_CIDRS/,
  );
  expect(await target.refusal(['backup', target.path('backup')])).toMatch(/holds no Patchbay data/);
  expect(namesIn(target.directory).filter((name) => name.includes('restoring'))).toEqual([]);
  expect(namesIn(join(target.directory, 'patchbay.incoming'))).toEqual([]);

  await target.succeed(['restore', source.file]);
  await target.expectToWork();
});
