// Writes, for each database, the migration that takes the last migrated schema to prisma/schema.prisma.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import { postgresMigration, postgresSchema } from './steps/postgres-schema.mjs';

const DIALECTS = [
  { dialect: 'sqlite', schemaFor: String, finish: String },
  { dialect: 'postgresql', schemaFor: postgresSchema, finish: postgresMigration },
];
const SNAPSHOT = 'prisma/migrations/migrated-schema.txt';

const [name] = process.argv.slice(2);
if (!name || !/^[a-z0-9_]+$/.test(name)) {
  console.error('Usage: npm run migration -- <name_in_snake_case>');
  process.exit(2);
}

// The package's own entry imports its WebAssembly as a module, which Node.js 20 cannot do.
const binary = readFileSync(
  new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm')),
);
const imports = /** @type {WebAssembly.ModuleImports} */ (/** @type {unknown} */ (bindings));
const { instance } = await WebAssembly.instantiate(binary, { './schema_engine_bg.js': imports });
/** @type {Function} */ (imports['__wbg_set_wasm'])(instance.exports);
/** @type {Function} */ (instance.exports['__wbindgen_start'])();

/** @param {string} content */
const datamodel = (content) =>
  /** @type {const} */ ({ tag: 'schemaDatamodel', files: Array.of({ path: 'schema.prisma', content }) });

/**
 * The SQL from one schema to the next, or null if they store the same.
 * @param {string | undefined} from
 * @param {string} to
 */
async function diff(from, to) {
  // Comparing two texts reads no database, so the adapter only has to name the dialect.
  const adapter = Object.assign(new PrismaBetterSqlite3({ url: ':memory:' }), {
    provider: to.includes('provider = "sqlite"') ? 'sqlite' : 'postgres',
  });
  const engine = await bindings.SchemaEngine.new(
    { datamodels: [['schema.prisma', to]] },
    () => {},
    bindMigrationAwareSqlAdapterFactory(adapter),
  );
  const { stdout, exitCode } = await engine.diff({
    from: from ? datamodel(from) : { tag: 'empty' },
    to: datamodel(to),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? null : stdout;
}

const schema = readFileSync('prisma/schema.prisma', 'utf8');
const migrated = readFileSync(SNAPSHOT, 'utf8');
// One name in both dialects, so that a backup from either can say which schema it has.
const fileName = `${String(readdirSync('prisma/migrations/sqlite').length + 1).padStart(4, '0')}_${name}.sql`;
const scripts = [];
for (const { dialect, schemaFor, finish } of DIALECTS) {
  const directory = `prisma/migrations/${dialect}`;
  const sql = await diff(
    readdirSync(directory).length > 0 ? schemaFor(migrated) : undefined,
    schemaFor(schema),
  );
  scripts.push({ file: `${directory}/${fileName}`, sql: finish(sql ?? '') });
}
if (scripts.every(({ sql }) => !sql)) console.log('The change needs no migration.');
else {
  for (const { file, sql } of scripts) {
    writeFileSync(file, sql);
    console.log(`Wrote ${file}. Read it before you commit it.`);
  }
}
writeFileSync(SNAPSHOT, schema);
