import Sqlite from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { newPlace } from '../operator/place';
import { fileOf, releasesWith, secretOf, sqliteOf } from './releases';

vi.setConfig({ testTimeout: 120_000 });

function storedRows(database: string) {
  const sqlite = new Sqlite(database);
  const tables = sqlite
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> '_migrations'")
    .pluck()
    .all() as string[];
  const rows = tables.map((table) => [table, sqlite.prepare(`SELECT * FROM "${table}" ORDER BY 1, 2`).all()]);
  sqlite.close();
  return Object.fromEntries(rows);
}

test.each(releasesWith('patchbay.db.gz'))(
  'the SQLite data of %s keeps every value, and works',
  async (release) => {
    const place = await sqliteOf(release);
    const before = storedRows(place.database);
    await place.rows();
    expect(storedRows(place.database)).toMatchObject(before);
    await place.expectToWork();
  },
);

test.each(releasesWith('backup'))(
  'the backup of %s restores the same rows, and they work',
  async (release) => {
    const target = await newPlace(undefined, secretOf(release));
    await target.succeed(['restore', fileOf(release, 'backup')]);
    expect(await target.rows()).toEqual(await (await sqliteOf(release)).rows());
    await target.expectToWork();
  },
);

test.each(releasesWith('patchbay.db.gz'))(
  'the data of %s can be backed up before it is upgraded',
  async (release) => {
    const [source, target] = [await sqliteOf(release), await newPlace(undefined, secretOf(release))];
    const before = storedRows(source.database);
    await source.succeed(['backup', source.path('backup')]);
    expect(storedRows(source.database)).toEqual(before);
    await target.succeed(['restore', source.path('backup')]);
    expect(await target.rows()).toEqual(await source.rows());
    await target.expectToWork();
  },
);
