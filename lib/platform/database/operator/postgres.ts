import { Client, Pool } from 'pg';
import { to as copyTo } from 'pg-copy-streams';
import type { Database } from '../client';
import { PostgresAdapter } from '../postgres/adapter';
import { excludeServers } from '../postgres/fence';
import { PrismaClient } from '../postgres/generated/client';
import { cannotBe, DATABASE, holdSchema } from '../postgres/migrate';
import { CONNECT_MS } from '../postgres/pools';
import { quoted } from './schema';
import { BATCH_BYTES, type Column, type Connection, type Lines, type Table } from './types';

function portable({ name, type }: Column): string {
  const column = quoted(name);
  if (type === 'DATETIME') return `to_char(${column}, 'YYYY-MM-DD"T"HH24:MI:SS.MS"+00:00"')`;
  if (type === 'BOOLEAN') return `${column}::int`;
  return type === 'JSONB' ? `${column}::text` : column;
}

async function* read(client: Client, { name, columns }: Table): AsyncGenerator<Lines> {
  // JSON has neither of these two characters, so each line comes out as it is.
  const sql = `COPY (SELECT json_build_array(${columns.map(portable).join(', ')}) FROM ${quoted(name)})
    TO STDOUT (FORMAT csv, QUOTE e'\\x01', DELIMITER e'\\x02')`;
  let held: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of client.query(copyTo(sql)) as AsyncIterable<Buffer>) {
    const end = (bytes += chunk.length) < BATCH_BYTES ? 0 : chunk.lastIndexOf('\n') + 1;
    if (end > 0) {
      yield Buffer.concat([...held, chunk.subarray(0, end)]);
      [held, bytes] = [[], chunk.length - end];
    }
    held.push(chunk.subarray(end));
  }
  if (bytes > 0) yield Buffer.concat(held);
}

/** Prisma takes only a pool. This one never connects, and sends each query through the client. */
async function prismaOn(client: Client): Promise<Database> {
  const pool = Object.assign(new Pool(), {
    query: client.query.bind(client),
    connect: () => Promise.reject(new Error('A transaction cannot begin inside this one')),
  });
  const { rows } = await client.query<{ schema: string }>('SELECT current_schema() AS schema');
  return new PrismaClient({ adapter: new PostgresAdapter(pool, rows[0]) }) as unknown as Database;
}

export interface PostgresConnection extends Connection {
  client: Client;
}

/** To read, it sees one moment. To write, it has the database to itself, or refuses. */
export async function connectPostgres(url: string, purpose: 'read' | 'write'): Promise<PostgresConnection> {
  const client = new Client({
    connectionString: url,
    application_name: 'patchbay command',
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
  });
  // The query that was running rejects with the same error.
  client.on('error', () => {});
  try {
    await client.connect();
    await client.query(`
      BEGIN ISOLATION LEVEL ${purpose === 'read' ? 'REPEATABLE READ READ ONLY' : 'READ COMMITTED'};
      SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0;
      SET LOCAL extra_float_digits = 3`);
    await (purpose === 'read' ? holdSchema(client) : excludeServers(client));
  } catch (error) {
    await client.end();
    throw cannotBe('opened', error);
  }

  async function query<Row>(sql: string, values?: unknown[]): Promise<Row[]> {
    let count = 0;
    const numbered = values ? sql.replaceAll('?', () => `$${++count}`) : sql;
    return (await client.query(numbered, values)).rows as Row[];
  }
  return {
    name: DATABASE,
    client,
    db: await prismaOn(client),
    query,
    async tableNames() {
      const sql = 'SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY tablename';
      return (await query<{ tablename: string }>(sql)).map(({ tablename }) => tablename);
    },
    read: (table) => read(client, table),
    async commit() {
      // After a failed statement, PostgreSQL answers COMMIT by rolling back, with no error.
      if ((await client.query('COMMIT')).command !== 'COMMIT') throw new Error('PostgreSQL rolled back');
    },
    close: () => client.end(),
  };
}
