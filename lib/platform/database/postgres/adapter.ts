import { PrismaPg } from '@prisma/adapter-pg';
import type { SqlQuery, SqlQueryable } from '@prisma/driver-adapter-utils';
import { storableText } from '../text';

type Adapter = Awaited<ReturnType<PrismaPg['connect']>>;

/** As in SQLite, a search ignores the case of ASCII letters, and no text is refused. */
function likeSqlite(query: SqlQuery): SqlQuery {
  return {
    ...query,
    sql: query.sql.replaceAll(' LIKE ', ' ILIKE '),
    args: query.args.map((value) => (typeof value === 'string' ? storableText(value) : value)),
  };
}

function rewriting<Queryable extends SqlQueryable>(queryable: Queryable): Queryable {
  const queryRaw = queryable.queryRaw.bind(queryable);
  const executeRaw = queryable.executeRaw.bind(queryable);
  queryable.queryRaw = (query) => queryRaw(likeSqlite(query));
  queryable.executeRaw = (query) => executeRaw(likeSqlite(query));
  return queryable;
}

/** Lets feature code be written once, for both databases. */
export class PostgresAdapter extends PrismaPg {
  override async connect(): Promise<Adapter> {
    const adapter = rewriting(await super.connect());
    const startTransaction = adapter.startTransaction.bind(adapter);
    adapter.startTransaction = async (level) => rewriting(await startTransaction(level));
    return adapter;
  }
}
