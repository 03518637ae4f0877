import type { SqlQuery } from '@prisma/driver-adapter-utils';

/** How Prisma writes `contains`, `startsWith` and `endsWith`. */
const LIKE = / LIKE \((?:\?|'%')(?: \|\| (?:\?|'%'))+\)/g;

/** In PostgreSQL a backslash escapes `%` and `_`. SQLite has no escape unless the query names one. */
export function withLikeEscape(query: SqlQuery): SqlQuery {
  return query.sql.includes(' LIKE ') ? { ...query, sql: query.sql.replace(LIKE, "$& ESCAPE '\\'") } : query;
}
