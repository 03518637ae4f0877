import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND } from '../support/process';
import { scratchDirectory } from '../support/scratch';
import { expectToOutlast } from './outage';
import { startCommand } from './shop';
import { mountable, smallDisk } from './small-disk';

const LIMIT_BYTES = 32 * 2 ** 20;
const SLOW = { timeout: 180_000 };

/** On SQLite, with its own log in the data directory, so that this fails too. */
async function startOn(directory: string, limit: number | 'unlimited' = 'unlimited') {
  const log = join(directory, 'log');
  const shell = ['sh', '-c', `ulimit -f ${limit}; exec "$@" 2>>"$0"`, log];
  const running = await startCommand({ PATCHBAY_DATA_DIR: directory }, [...shell, ...COMMAND]);
  const stop = async () => [await running.stop(), readFileSync(log, 'utf8')];
  return { running, log, stop };
}

test('it outlasts files that can grow no more', SLOW, async () => {
  const { path, remove } = scratchDirectory();
  onTestFinished(remove);
  const { running, log, stop } = await startOn(path, LIMIT_BYTES / 512);
  const sqlite = new Sqlite(join(path, 'patchbay.db'));
  onTestFinished(() => void sqlite.close());

  await expectToOutlast(running, {
    begin() {
      truncateSync(log, LIMIT_BYTES);
      // While a reader stays, the journal cannot start over, and grows up to the limit.
      sqlite.exec('BEGIN; SELECT count(*) FROM Execution');
    },
    end() {
      truncateSync(log, 0);
      sqlite.exec('COMMIT; PRAGMA wal_checkpoint(TRUNCATE)');
    },
    cause: 'unwritable',
    words: 'disk may be full',
  });
  expect(await stop()).toEqual([0, expect.stringContaining('Stopping')]);
});

test.for(mountable(64))('it outlasts a full disk of %i MB', SLOW, async (megabytes) => {
  const { path, fill, makeRoom } = smallDisk(megabytes);
  const { running, stop } = await startOn(path);
  await expectToOutlast(running, { begin: fill, end: makeRoom, cause: 'full', words: 'the disk is full' });
  expect(await stop()).toEqual([0, expect.stringContaining('Stopping')]);
});
