import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { STORED } from '../stored-data/servers';
import { IS_POSTGRES, queryPostgres } from '../support/database';
import { closedAfterTest } from '../support/suite';
import { filledPlace, namesIn, newPlace, SECRET, sharedBackup } from './place';

vi.setConfig({ testTimeout: 120_000 });
const source = sharedBackup();
const modeOf = (file: string) => statSync(file).mode & 0o777;
const sum = (rows: string[], field: string) => rows.reduce((total, row) => total + JSON.parse(row)[field], 0);

test('a backup restores every row of every table, and all its secrets work', async () => {
  const target = await newPlace();
  expect(await target.succeed(['restore', source.file])).toMatch(
    /^Restored \d+ rows and 1 upload, as they were at/,
  );
  const rows = await source.rows();
  expect(Object.keys(rows).filter((table) => rows[table]!.length === 0)).toEqual([]);
  expect(await target.rows()).toEqual(rows);
  await target.expectToWork();
});

test('the file is private, shows nothing of what it holds, and is never overwritten', async () => {
  const bytes = readFileSync(source.file);
  expect([modeOf(source.file), namesIn(source.path())]).toEqual([0o600, ['backup', 'data']]);
  for (const text of [SECRET, 'example.com', 'Customer', 'Receipt', 'Organization', STORED.header])
    expect(bytes.includes(text)).toBe(false);
  expect(await source.refusal(['backup', source.file])).toMatch(/already exists/);
  expect(readFileSync(source.file)).toEqual(bytes);
});

test('a backup that is taken while calls run shows one moment', async () => {
  const [place, target] = [await filledPlace(), await newPlace()];
  const { api } = closedAfterTest(await place.start());
  const tool = (await api.get('/tools?search=Orders')).body.results[0];
  await api.create(`/organizations/${(await api.get('/organization')).body.id}/credits/top-ups`, {
    amount: 1e6,
  });
  const call = () =>
    api.create(`/tools/${tool.id}/call`, { name: 'get_order', arguments: { pad: 'x'.repeat(20_000) } });
  let answered = 1;
  for (; answered < 100; answered++) await call();

  let isDone = false;
  const calling = (async () => {
    while (!isDone) await call();
  })();
  await place.succeed(['backup', place.path('live')]).finally(() => (isDone = true));
  await calling;
  await target.succeed(['restore', place.path('live')]);
  const { Execution, CallTotal, UsageTotal, LedgerEntry, CreditAccount } = await target.rows();
  expect(Execution!.length).toBeGreaterThanOrEqual(answered);
  expect([sum(CallTotal!, 'calls'), sum(UsageTotal!, 'reads')]).toEqual([
    Execution!.length,
    Execution!.length,
  ]);
  expect(sum(LedgerEntry!, 'amount')).toBe(sum(CreditAccount!, 'balance'));
  expect(sum(CreditAccount!, 'balance')).toBe(1_001_000 - Execution!.length);
});

test('a wrong secret, a missing directory and an empty place are refused, and leave nothing', async () => {
  const empty = await newPlace();
  const file = empty.path('backup');
  expect(await source.refusal(['backup', file], { PATCHBAY_SECRET: 'x'.repeat(32) })).toMatch(
    /^PATCHBAY_SECRET is not the secret/,
  );
  expect(await source.refusal(['backup', join(file, 'inside')])).toMatch(/^There is no directory/);
  for (const command of [['backup', file], ['rotate-key'], ['reset-password', 'admin@example.com']])
    expect(await empty.refusal(command, { PATCHBAY_NEW_SECRET: 'n'.repeat(32) })).toMatch(
      /holds no Patchbay data/,
    );
  expect(namesIn(empty.path())).toEqual([]);
  const tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'";
  expect(IS_POSTGRES ? await queryPostgres(empty.settings.DATABASE_URL!, tables) : []).toEqual([]);
});

describe('with a key file', () => {
  const withKeyFile = { PATCHBAY_SECRET: '' };

  test('a lost data directory does not take the secret with it', async () => {
    const place = await filledPlace('sqlite', withKeyFile);
    const file = place.path('backup');
    expect(await place.succeed(['backup', file])).toContain(`copied to ${file}.key`);
    await place.succeed(['backup', '--no-key-file', place.path('alone')]);
    expect([modeOf(`${file}.key`), namesIn(place.path())]).toEqual([
      0o600,
      ['alone', 'backup', 'backup.key', 'data'],
    ]);
    rmSync(place.directory, { recursive: true });

    expect(await place.refusal(['restore', place.path('alone')])).toMatch(
      /is encrypted.*Set PATCHBAY_SECRET/,
    );
    await place.succeed(['restore', file]);
    expect(['.', 'patchbay.db', 'patchbay.key'].map((name) => modeOf(join(place.directory, name)))).toEqual([
      0o700, 0o600, 0o600,
    ]);
    await place.expectToWork();
  });

  test('an upload that the storage has lost stops the backup, unless it may be left out', async () => {
    const place = await filledPlace('sqlite', withKeyFile);
    const [id] = namesIn(join(place.directory, 'patchbay.files'));
    const stored = join(place.directory, 'patchbay.files', id!);
    writeFileSync(stored, 'something else');
    expect(await place.refusal(['backup', place.path('backup')])).toContain(`${id} is damaged`);
    rmSync(stored);
    expect(await place.refusal(['backup', place.path('backup')])).toContain(`${id} is missing`);
    expect(namesIn(place.path())).toEqual(['data']);

    const inside = join(place.directory, 'backup');
    const output = await place.succeed(['backup', '--skip-missing-uploads', inside]);
    expect(output).toMatch(/was left out[^]*inside the data directory/);
    expect(output).toContain('0 uploads');
  });
});
