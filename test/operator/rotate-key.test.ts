import { cpSync, readFileSync, renameSync, watch } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { Keyring } from '@/lib/platform/keyring';
import { trailOf } from '../members/people';
import { storedUpload } from '../stored-data/use';
import { closedAfterTest } from '../support/suite';
import { widgetClient } from '../support/widget';
import { filledPlace, namesIn, newPlace, SECRET, sharedBackup, type Place } from './place';

vi.setConfig({ testTimeout: 120_000 });
const NEW_SECRET = 'the root secret that replaces the first';
const ROTATING = { PATCHBAY_NEW_SECRET: ` ${NEW_SECRET}\n` };
const idOf = (secret: string) => new Keyring(secret.trim()).keyId;

/** Each column in which this text appears. */
async function columnsWith(place: Place, text: string) {
  const found = Object.entries(await place.rows()).flatMap(([table, rows]) =>
    rows.flatMap((row) =>
      Object.entries(JSON.parse(row)).flatMap(([column, value]) =>
        JSON.stringify(value).includes(text) ? [`${table}.${column}`] : [],
      ),
    ),
  );
  return new Set(found);
}

test('every sealed value moves to the new secret and works, and what the old one signed does not', async () => {
  const place = await filledPlace();
  const before = closedAfterTest(await place.start());
  const [contact] = (await before.api.get('/contacts')).body.results;
  const [inbox] = (await before.api.get('/inboxes')).body.results;
  const { widgetToken } = await before.api.create(`/contacts/${contact.id}/widget-token`, {
    inboxId: inbox.id,
  });
  const link = new URL((await storedUpload(before)).url).pathname;
  const statuses = async ({ url }: { url: string }) => [
    (await widgetClient(url, widgetToken).get('/conversations')).status,
    (await fetch(url + link)).status,
  ];
  expect(await statuses(before)).toEqual([200, 200]);
  expect(await place.refusal(['rotate-key'], ROTATING)).toMatch(/^Patchbay is running on .* Stop/);
  await before.close();

  // So a new sealed column has to be filled by `fill`, and no sealed text may hide in another column.
  const schema = readFileSync('prisma/schema.prisma', 'utf8');
  const sealed = [...schema.matchAll(/^model (\w+) \{([^]*?)^\}/gm)].flatMap(([, table, body]) =>
    Array.from(body!.matchAll(/^ +(sealed\w+)/gm), ([, column]) => `${table}.${column}`),
  );
  const keyed = new Set([...sealed, 'InstanceValue.value']);
  expect(await columnsWith(place, idOf(SECRET))).toEqual(keyed);

  expect(await place.succeed(['rotate-key'], ROTATING)).toMatch(/sessions[^]*widget tokens[^]*signed links/);
  expect(await place.succeed(['rotate-key'], ROTATING)).toMatch(/^The data is already under/);
  await expect(place.start()).rejects.toThrow(/PATCHBAY_SECRET is not the secret/);
  place.settings.PATCHBAY_SECRET = NEW_SECRET;
  expect(await columnsWith(place, idOf(SECRET))).toEqual(new Set());
  expect(await columnsWith(place, idOf(NEW_SECRET))).toEqual(keyed);
  expect((await place.rows()).Session).toEqual([]);
  await place.expectToWork();
  const after = closedAfterTest(await place.start());
  expect(await statuses(after)).toEqual([401, 403]);
  expect(await trailOf(after.api, 'action=secret')).toMatchObject([{ action: 'secret.rotated' }]);
});

test('a bad new secret, a wrong old one or a value that does not open changes nothing', async () => {
  const place = await filledPlace();
  const { runtime, close } = await place.start();
  await runtime.db.tool.updateMany({
    data: { sealedHeaders: runtime.keyring.seal('{}', { rowId: '', column: '' }) },
  });
  await close();
  const before = await place.rows();

  for (const [settings, cause] of [
    [{}, /^Set PATCHBAY_NEW_SECRET/],
    [{ PATCHBAY_NEW_SECRET: 'short' }, /at least 32 characters/],
    [{ PATCHBAY_NEW_SECRET: SECRET }, /is the same as/],
    [{ ...ROTATING, PATCHBAY_SECRET: 'x'.repeat(32) }, /^PATCHBAY_SECRET is not the secret/],
    [ROTATING, /sealedHeaders of the Tool tool_\w+ does not open/],
  ] as const)
    expect(await place.refusal(['rotate-key'], settings)).toMatch(cause);
  expect(await place.rows()).toEqual(before);
});

describe('with a key file', () => {
  const source = sharedBackup('sqlite', { PATCHBAY_SECRET: '' });

  async function copyOfSource() {
    const place = await newPlace('sqlite', { PATCHBAY_SECRET: '' });
    cpSync(source.directory, place.directory, { recursive: true });
    const keyFile = join(place.directory, 'patchbay.key');
    return { ...place, keyFile, keyId: () => idOf(readFileSync(keyFile, 'utf8')) };
  }

  test('it makes a new one, leaves nothing on disk under the old, and earlier backups still restore', async () => {
    const place = await copyOfSource();
    const oldId = place.keyId();
    await place.succeed(['backup', '--no-key-file', place.path('earlier')]);
    await place.succeed(['rotate-key']);
    expect(place.keyId()).not.toBe(oldId);
    const database = join(place.directory, 'patchbay.db');
    const [tool] = (await source.rows()).Tool!;
    expect(readFileSync(database).includes(JSON.parse(tool!).sealedHeaders)).toBe(false);
    await place.expectToWork();

    const newId = place.keyId();
    renameSync(database, place.path('moved away'));
    await place.succeed(['restore', place.path('earlier')]);
    expect(namesIn(place.directory).filter((name) => name.includes('key'))).toEqual([
      'patchbay.key',
      `patchbay.key.${newId}`,
    ]);
    expect(await place.rows()).toEqual(await source.rows());
  });

  test.each(['before', 'in the middle of'])(
    'a start finishes a rotation that died %s the swap of the files',
    async (when) => {
      const place = await copyOfSource();
      const oldId = place.keyId();
      await place.succeed(['rotate-key']);
      const newId = place.keyId();
      renameSync(place.keyFile, `${place.keyFile}.${newId}`);
      if (when === 'before') renameSync(`${place.keyFile}.${oldId}`, place.keyFile);
      await place.succeed(['backup', place.path('meanwhile')]);
      await place.expectToWork();
      expect(place.keyId()).toBe(newId);
    },
  );

  test.each([/db-shm/, /key\./, /key$/])('kill -9 at its first change to %s loses nothing', async (file) => {
    const place = await copyOfSource();
    const { child, exited } = place.spawn(['rotate-key']);
    closedAfterTest(watch(place.directory, (_event, name) => file.test(name ?? '') && child.kill('SIGKILL')));
    await exited;
    expect(await place.succeed(['rotate-key'])).toMatch(/^Encrypted \d+ values again/);
    await place.expectToWork();
  });
});
