// Backup, restore and rotate-key with a million executions in PostgreSQL, against PostgreSQL's own tools.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { condaPrograms } from '../scripts/steps/conda.mjs';
import { startPostgres } from '../scripts/steps/postgres.mjs';
import { largeBackup, secondsOf, timeCommand } from './support/commands.mjs';
import { scratchDirectory } from './support/processes.mjs';
import { heading, row } from './support/report.mjs';

/** @param {import('./support/setup.mjs').Upstream} upstream */
export async function run(upstream) {
  const { secret, file } = await largeBackup(upstream);
  const programs = await condaPrograms('postgresql', '18');
  /** @type {(program: string, ...args: string[]) => Promise<number>} */
  const time = (program, ...args) => secondsOf(() => promisify(execFile)(join(programs, program), args));
  const postgres = await startPostgres();
  try {
    const settings = { ...secret, DATABASE_URL: postgres.url };
    const dump = join(scratchDirectory(), 'dump');
    const restore = await timeCommand(settings, 'restore', file);
    const backup = await timeCommand(settings, 'backup', join(scratchDirectory(), 'backup'));
    const dumping = await time('pg_dump', '--format=custom', '--compress=1', `--file=${dump}`, postgres.url);
    const rotation = await timeCommand({ ...settings, PATCHBAY_NEW_SECRET: 'n'.repeat(32) }, 'rotate-key');
    await time('createdb', `--maintenance-db=${postgres.url}`, 'copy');
    const copy = new URL('/copy', postgres.url).href;
    const loading = await time('pg_restore', '--single-transaction', `--dbname=${copy}`, dump);

    heading('Backups with PostgreSQL');
    row('`backup`', backup.seconds, '`pg_dump`', dumping, 's');
    row('`restore`', restore.seconds, '`pg_restore`', loading, 's');
    row('`rotate-key`', rotation.seconds, '`pg_dump`', dumping, 's');
    console.log(
      `\nPeak memory: ${backup.megabytes.toFixed(0)} MB to back up, ${restore.megabytes.toFixed(0)} MB to restore.`,
    );
  } finally {
    await postgres.close();
  }
}
