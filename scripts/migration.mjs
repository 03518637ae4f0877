// Writes the migration that takes the last migrated schema to prisma/schema.prisma.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';

const DIRECTORY = 'prisma/migrations/sqlite';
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
const schema = readFileSync('prisma/schema.prisma', 'utf8');
const engine = await bindings.SchemaEngine.new(
  { datamodels: [['schema.prisma', schema]] },
  () => {},
  bindMigrationAwareSqlAdapterFactory(new PrismaBetterSqlite3({ url: ':memory:' })),
);
const { stdout, exitCode } = await engine.diff({
  from: existsSync(SNAPSHOT) ? datamodel(readFileSync(SNAPSHOT, 'utf8')) : { tag: 'empty' },
  to: datamodel(schema),
  script: true,
  exitCode: true,
  filters: { externalTables: [], externalEnums: [] },
});

if (exitCode === 0) console.log('The change needs no migration.');
else {
  const file = `${DIRECTORY}/${String(readdirSync(DIRECTORY).length + 1).padStart(4, '0')}_${name}.sql`;
  writeFileSync(file, stdout ?? '');
  console.log(`Wrote ${file}. Read it before you commit it.`);
}
writeFileSync(SNAPSHOT, schema);
