// Writes what this release stores into test/stored-data, for later releases to open. Run it for each release with a new migration.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { condaPrograms } from './steps/conda.mjs';
import { startPostgres } from './steps/postgres.mjs';
import { ensureReady } from './steps/ready.mjs';
import { inRoot } from './steps/shell.mjs';

await ensureReady();
const pgDump = join(await condaPrograms('postgresql', '18'), 'pg_dump');
const postgres = await startPostgres({ settings: { fsync: 'off' } });
try {
  const args = [
    inRoot('node_modules/vitest/vitest.mjs'),
    'run',
    '--config',
    'test/stored-data/vitest.config.ts',
  ];
  const making = spawn(process.execPath, args, {
    cwd: inRoot(),
    stdio: 'inherit',
    env: { ...process.env, TEST_DATABASE_URL: postgres.url, PG_DUMP_PATH: pgDump },
  });
  const [status] = await once(making, 'close');
  process.exitCode = status ?? 1;
} finally {
  await postgres.close();
}
