import type { Pool } from 'pg';
import { newId } from '../../ids';
import type { Database } from '../client';
import { onPostgres } from '../dialect';
import type { Store } from '../open';
import { PostgresAdapter } from './adapter';
import { sharedCredits } from './credit-holds';
import { PrismaClient } from './generated/client';
import { postgresLogWriter } from './log-writer';
import { migrate } from './migrate';
import { CONNECT_MS, openPool } from './pools';

export async function openPostgres(url: string, connections: number, secret?: string): Promise<Store> {
  const schema = await migrate(url);
  const replicaId = newId('replica');
  // Three pools, so that neither a burst of requests nor a slow search can hold up the log.
  const pool = openPool(url, { name: 'patchbay', connections, statementMs: 10_000, secret });
  const readers = openPool(url, {
    name: 'patchbay long reads',
    connections: 3,
    statementMs: 120_000,
    secret,
  });
  const writer = openPool(url, { name: 'patchbay log', connections: 1, statementMs: 8000, secret });
  // Both clients are generated from one schema, and differ only in the SQL that they write.
  const clientOn = (connected: Pool): Database =>
    onPostgres(
      new PrismaClient({
        adapter: new PostgresAdapter(connected, { schema }),
        transactionOptions: { maxWait: 2 * CONNECT_MS, timeout: 60_000 },
      }) as unknown as Database,
    );
  const db = clientOn(pool);
  const longReads = clientOn(readers);
  return {
    db,
    longReads,
    logWriter: postgresLogWriter(writer, replicaId),
    credits: sharedCredits(db, replicaId),
    pools: { queries: pool, long_reads: readers, log: writer },
    postgres: { url, pool, replicaId },
    async close() {
      await Promise.all([db.$disconnect(), longReads.$disconnect()]);
      await Promise.all([pool, readers, writer].map((open) => open.end()));
    },
  };
}
