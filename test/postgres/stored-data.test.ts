import { expect, test } from 'vitest';
import { newPlace } from '../operator/place';
import { releasesWith, secretOf, unpacked } from '../stored-data/releases';
import { queryPostgres } from '../support/database';

async function storedRows(url: string) {
  const tables = await queryPostgres(
    url,
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_migrations'",
  );
  const rows: Record<string, unknown[]> = {};
  for (const { tablename } of tables)
    rows[tablename] = await queryPostgres(url, `SELECT * FROM "${tablename}" ORDER BY 1, 2`);
  return rows;
}

test.each(releasesWith('postgres.sql.gz'))(
  'the PostgreSQL data of %s keeps every value, and works',
  async (release) => {
    const place = await newPlace('postgres', secretOf(release));
    const url = place.settings.DATABASE_URL!;
    await queryPostgres(url, unpacked(release, 'postgres.sql.gz').toString());
    const before = await storedRows(url);
    await place.rows();
    expect(await storedRows(url)).toMatchObject(before);
    await place.expectToWork();
  },
  120_000,
);
