// Backup, restore and rotate-key with a million executions in SQLite, against SQLite's own copy of the database.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { largeBackup, secondsOf, timeCommand } from './support/commands.mjs';
import { scratchDirectory } from './support/processes.mjs';
import { heading, row } from './support/report.mjs';

const megabytesOf = (/** @type {string} */ file) => statSync(file).size / 2 ** 20;

/** @param {import('./support/setup.mjs').Upstream} upstream */
export async function run(upstream) {
  const { database, secret, file, backup } = await largeBackup(upstream);
  const copy = join(scratchDirectory(), 'copy.db');
  const sqlite = new Sqlite(database);
  const vacuum = await secondsOf(() => sqlite.prepare('VACUUM INTO ?').run(copy));
  sqlite.close();
  const restored = { ...secret, PATCHBAY_DATA_DIR: scratchDirectory() };
  const restore = await timeCommand(restored, 'restore', file);
  const rotation = await timeCommand({ ...restored, PATCHBAY_NEW_SECRET: 'n'.repeat(32) }, 'rotate-key');

  heading('Backups with SQLite');
  for (const [name, { seconds }] of Object.entries({ backup, restore, 'rotate-key': rotation }))
    row(`\`${name}\``, seconds, '`VACUUM INTO`', vacuum, 's');
  const size = megabytesOf(database);
  row('Size of the backup', megabytesOf(file), 'The database', size, 'MB');
  row('Peak memory of `backup`', backup.megabytes, 'The database', size, 'MB');
  row('Peak memory of `restore`', restore.megabytes, 'The database', size, 'MB');
  console.log(`\n${restore.summary}\n${rotation.summary}`);
}
