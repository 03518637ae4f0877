// Run by scripts/stored-data.mjs, as a test so that it can use the tests' servers.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { latestMigration } from '@/lib/platform/database/operator/schema';
import { filledPlace } from '../operator/place';

test('this release stores its data', async () => {
  const fixture = join(import.meta.dirname, latestMigration().replace('.sql', ''));
  expect(existsSync(fixture), `${fixture} exists, and released data is never made again`).toBe(false);
  const sqlite = await filledPlace('sqlite', { PATCHBAY_SECRET: '' });
  const secret = readFileSync(join(sqlite.directory, 'patchbay.key'), 'utf8').trim();
  const postgres = await filledPlace('postgres', { PATCHBAY_SECRET: secret });
  for (const place of [sqlite, postgres]) {
    const rows = await place.rows();
    expect(Object.keys(rows).filter((table) => rows[table]!.length === 0)).toEqual([]);
  }

  mkdirSync(fixture);
  await sqlite.succeed(['backup', '--no-key-file', join(fixture, 'backup')]);
  for (const name of ['patchbay.key', 'patchbay.files'])
    cpSync(join(sqlite.directory, name), join(fixture, name), { recursive: true });
  writeFileSync(
    join(fixture, 'patchbay.db.gz'),
    gzipSync(readFileSync(join(sqlite.directory, 'patchbay.db'))),
  );

  const options = ['--inserts', '--no-owner', '--no-privileges', postgres.settings.DATABASE_URL!];
  const dump = execFileSync(process.env.PG_DUMP_PATH!, options, { encoding: 'utf8' });
  // Without what only psql, or only the newest servers, understand.
  const portable = dump.replace(/^(\\(un)?restrict |SET transaction_timeout ).*\n/gm, '');
  writeFileSync(join(fixture, 'postgres.sql.gz'), gzipSync(portable));
});
