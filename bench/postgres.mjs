// The gateway on PostgreSQL, with the costs that docs/operating.md works from.
import assert from 'node:assert/strict';
import { Client } from 'pg';
import { startPostgres } from '../scripts/steps/postgres.mjs';
import { echo, interleave, prepare } from './support/driver.mjs';
import { percentile, usageOf } from './support/measure.mjs';
import { scratchDirectory, startPatchbay, startPeer } from './support/processes.mjs';
import { heading, row } from './support/report.mjs';
import { addAgent, addTool } from './support/setup.mjs';

/** @typedef {import('./support/driver.mjs').Load} Load */
/** @typedef {Awaited<ReturnType<typeof startPostgres>>} Postgres */

const PEER = 'the peer';

/**
 * What one call costs the database: processor time, and bytes of table, indexes and write-ahead log.
 * @type {(postgres: Postgres, load: Load) => Promise<Record<'cpuMicros' | 'storedBytes' | 'walBytes', number>>}
 */
async function databaseCosts(postgres, load) {
  const client = new Client(postgres.url);
  await client.connect();
  const used = async () => ({
    ...usageOf(Number(postgres.pid())),
    ...(
      await client.query(
        `SELECT pg_total_relation_size('"Execution"')::float8 AS stored, (pg_current_wal_lsn() - '0/0')::float8 AS wal`,
      )
    ).rows[0],
  });
  const runner = await prepare(load);
  const before = await used();
  const { calls } = await runner.run(10);
  const after = await used();
  await Promise.all([runner.close(), client.end()]);
  return {
    cpuMicros: (after.cpuMicros - before.cpuMicros) / calls,
    storedBytes: (after.stored - before.stored) / calls,
    walBytes: (after.wal - before.wal) / calls,
  };
}

/** @type {(patchbay: import('./support/setup.mjs').Patchbay, load: Load, name: string) => Promise<void>} */
async function withCredits(patchbay, load, name) {
  const balance = 100_000_000;
  const runner = await prepare(load);
  /** @type {[number[], number[]]} */
  const [free, paid] = [[], []];
  for (let round = 0; round < 10; round++) {
    await patchbay.api('/credits', { enforced: round % 2 === 1, balance }, 'PATCH');
    (round % 2 === 1 ? paid : free).push((await runner.run(1.5)).rate);
  }
  await runner.close();
  assert.ok(
    (await patchbay.api('/credits', { enforced: false }, 'PATCH')).balance < balance,
    'Nothing was charged.',
  );
  row(name, percentile(paid), 'plain', percentile(free), '/s');
}

/** @param {import('./support/setup.mjs').Upstream} upstream */
export async function run(upstream) {
  heading('PostgreSQL');
  const postgres = await startPostgres();
  process.once('exit', () => void postgres.close());
  const settings = { DATABASE_URL: postgres.url, PATCHBAY_SECRET: 'the root secret of the benchmark' };
  const url = `${upstream.url}/mcp`;
  const [patchbay, embedded, peer] = [
    await startPatchbay(scratchDirectory(), settings),
    await startPatchbay(),
    await startPeer(url),
  ];
  const { load } = await addAgent(patchbay, [await addTool(patchbay, url)]);
  const sqlite = (await addAgent(embedded, [await addTool(embedded, url)])).load;

  const busy = await interleave({ ours: load, sqlite, peer }, { rounds: 5, warmUp: 4 });
  row('Calls, 32 clients', busy.ours.rate, PEER, busy.peer.rate, '/s');
  row('The same', busy.ours.rate, 'SQLite', busy.sqlite.rate, '/s');
  row('CPU per call, in Patchbay', busy.ours.cpuMicros, 'SQLite, all in one', busy.sqlite.cpuMicros, 'µs');
  const costs = await databaseCosts(postgres, load);
  row('CPU per call, in PostgreSQL', costs.cpuMicros, 'in Patchbay', busy.ours.cpuMicros, 'µs');
  row('Write-ahead log per call', costs.walBytes, 'its row and indexes', costs.storedBytes, 'B');
  row('Memory, 32 clients', busy.ours.megabytes, 'SQLite', busy.sqlite.megabytes, 'MB');

  const one = { clients: 1 };
  const alone = await interleave(
    { ours: { ...load, ...one }, sqlite: { ...sqlite, ...one } },
    { seconds: 1, warmUp: 1 },
  );
  row('A call at p50, one client', alone.ours.p50, 'SQLite', alone.sqlite.p50, 'ms');
  await Promise.all([embedded.stop(), peer.stop()]);

  const writes = { ...load, work: echo({ name: 'post_echo' }) };
  const writing = await interleave({ writes, plain: load });
  row('Write calls, each recorded twice', writing.writes.rate, 'plain', writing.plain.rate, '/s');
  const writeCosts = await databaseCosts(postgres, writes);
  row('Their CPU in PostgreSQL', writeCosts.cpuMicros, 'plain', costs.cpuMicros, 'µs');
  await withCredits(patchbay, load, 'With credits enforced');

  const second = await startPatchbay(scratchDirectory(), settings);
  const ports = [patchbay, second].map((replica) => new URL(replica.url).port);
  const call = echo();
  /** @type {Load['work']} */
  const work = (client, serial) => {
    client.place.port = ports[serial % 2] ?? '';
    return call(client, serial);
  };
  const spread = await interleave({ two: { ...load, work }, single: load }, { warmUp: 4 });
  row('Two replicas, on the same two cores', spread.two.rate, 'one', spread.single.rate, '/s');
  await withCredits(patchbay, { ...load, work }, 'Two replicas with credits enforced');
  await Promise.all([patchbay.stop(), second.stop()]);
  await postgres.close();
}
