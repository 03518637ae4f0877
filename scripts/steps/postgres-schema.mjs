// PostgreSQL's schema is derived from the hand-written one, so that both databases store, compare and sort alike.

/**
 * Enums become text, which sorts by its letters as in SQLite. JSON is kept as written, with its keys in order.
 * @param {string} schema
 */
export function postgresSchema(schema) {
  const ENUM = /^enum (\w+) \{[^}]*\}\n/gm;
  const enums = [...schema.matchAll(ENUM)].map(([, name]) => name).join('|');
  return schema
    .replace('provider = "sqlite"', 'provider = "postgresql"')
    .replace('database/generated', 'database/postgres/generated')
    .replaceAll(ENUM, '')
    .replaceAll(
      new RegExp(`^(  \\w+ +)(?:${enums})\\b(.*)$`, 'gm'),
      (_line, field, rest) => `${field}String${rest.replace(/@default\((\w+)\)/, '@default("$1")')}`,
    )
    .replaceAll(/^  \w+ +Json\b\??/gm, '$& @db.Json');
}

/**
 * What Prisma's language cannot say: text is compared byte by byte, and integers have 64 bits.
 * @param {string} sql
 */
export function postgresMigration(sql) {
  return sql
    .replace(/^-- CreateSchema\n.*\n\n/m, '')
    .replaceAll(/(" |DATA TYPE )TEXT\b/g, '$& COLLATE "C"')
    .replaceAll(/(" |DATA TYPE )INTEGER\b/g, '$1BIGINT');
}
