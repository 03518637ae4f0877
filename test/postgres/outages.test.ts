// oxlint-disable vitest/expect-expect -- the assertions are in expectToOutlast
import { execFileSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '@/scripts/steps/postgres.mjs';
import { PATIENCE } from '../failures/load';
import { expectToOutlast } from '../failures/outage';
import { emptyStorage, startCommand } from '../failures/shop';
import { mountable, smallDisk } from '../failures/small-disk';
import { queryPostgres } from '../support/database';
import { closedAfterTest } from '../support/suite';

const SLOW = { timeout: 240_000 };
const UNREACHABLE = { cause: 'unreachable', words: 'cannot reach its database' } as const;

async function startOnOwnServer(parent?: string) {
  const postgres = closedAfterTest(await startPostgres({ parent }));
  return { postgres, running: await startCommand(await emptyStorage(postgres.url)) };
}

async function setReadOnly(url: string, value: boolean) {
  await queryPostgres(url, `ALTER SYSTEM SET default_transaction_read_only = ${value}`);
  await queryPostgres(url, 'SELECT pg_reload_conf()');
}

test.for(['fast', 'immediate'] as const)(
  'it outlasts a restart after a stop that is %s',
  SLOW,
  async (mode) => {
    const { postgres, running } = await startOnOwnServer();
    await expectToOutlast(running, { begin: () => postgres.stop(mode), end: postgres.start, ...UNREACHABLE });
  },
);

test('it outlasts a server that hangs', SLOW, async () => {
  const { postgres, running } = await startOnOwnServer();
  const server = postgres.pid()!;
  const frozen: number[] = [];
  function send(pid: number, signal: NodeJS.Signals) {
    try {
      process.kill(pid, signal);
    } catch (error: any) {
      if (error.code !== 'ESRCH') throw error;
    }
  }
  function freeze() {
    // The server first, so that it starts no more processes.
    send(server, 'SIGSTOP');
    const children = execFileSync('pgrep', ['-P', String(server)], { encoding: 'utf8' });
    frozen.push(server, ...children.trim().split('\n').map(Number));
    for (const pid of frozen) send(pid, 'SIGSTOP');
  }
  const thaw = () => frozen.splice(0).forEach((pid) => send(pid, 'SIGCONT'));
  onTestFinished(thaw);
  await expectToOutlast(running, { begin: freeze, end: thaw, ...UNREACHABLE });
});

test('it outlasts a server that turns read-only, as hosted ones do when their disk fills', SLOW, async () => {
  const { postgres, running } = await startOnOwnServer();
  await expectToOutlast(running, {
    begin: () => setReadOnly(postgres.url, true),
    end: () => setReadOnly(postgres.url, false),
    cause: 'unwritable',
    words: 'full or read-only',
  });
});

test.for(mountable(160))('it outlasts a server whose disk of %i MB is full', SLOW, async (megabytes) => {
  const { path, fill, makeRoom } = smallDisk(megabytes);
  const { running } = await startOnOwnServer(path);
  await expectToOutlast(running, { begin: fill, end: makeRoom, cause: 'full', words: 'the disk is full' });
});

test('an idle server notices that it cannot write, and stops while its database is down', SLOW, async () => {
  const { postgres, running } = await startOnOwnServer();
  const health = async () => (await fetch(`${running.url}/healthz`)).json();
  await setReadOnly(postgres.url, true);
  await expect.poll(health, PATIENCE).toEqual({ status: 'storage_unavailable', cause: 'unwritable' });
  await postgres.stop('fast');
  await expect.poll(health, PATIENCE).toEqual({ status: 'storage_unavailable', cause: 'unreachable' });
  expect(await running.stop()).toBe(0);
});
