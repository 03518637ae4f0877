import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { inRoot, output, run } from '../steps/shell.mjs';

const BINARY = 'build/Release/better_sqlite3.node';
const QUIETLY = ['--prefer-offline', '--loglevel=error'];

/**
 * Leaves a SQLite binary where its install script looks before it downloads or compiles one.
 * @param {string} node What the binary was made for.
 * @param {string} sqlite The package's directory.
 * @param {string} prebuilds
 */
function keepBinary(node, sqlite, prebuilds) {
  const { version } = JSON.parse(readFileSync(join(sqlite, 'package.json'), 'utf8'));
  const abi = output(node, ['-p', 'process.versions.modules']);
  const name = `better-sqlite3-v${version}-node-v${abi}-${process.platform}-${process.arch}.tar.gz`;
  if (!existsSync(join(prebuilds, name)))
    output('tar', ['-czf', join(prebuilds, name), '-C', sqlite, BINARY]);
}

/**
 * Installs as docs/install.md says, with the npm that comes with that Node.js.
 * @param {{ node: string, source: string, place: 'local' | 'global', scratch: string }} how
 */
export function install({ node, source, place, scratch }) {
  const prefix = mkdtempSync(join(scratch, `${place}-`));
  const PATH = [dirname(node), process.env['PATH']].join(delimiter);
  const isGlobal = place === 'global';
  keepBinary(process.execPath, inRoot('node_modules/better-sqlite3'), scratch);

  const environment = {
    PATH,
    JOBS: 'max',
    npm_config_better_sqlite3_local_prebuilds: scratch,
    // A configured directory of headers would be that of the machine's own Node.js.
    ...(node !== process.execPath && { npm_config_nodedir: dirname(dirname(node)) }),
  };
  const project = { private: true, allowScripts: { 'better-sqlite3': true } };
  if (!isGlobal) writeFileSync(join(prefix, 'package.json'), JSON.stringify(project));
  const flags = isGlobal ? ['--global', '--allow-scripts=better-sqlite3'] : [];
  // Given a git URL with --global, npm runs two installs in one directory, which may collide.
  const packsFirst = isGlobal && source.startsWith('git+');
  if (packsFirst) run('npm', ['pack', '--pack-destination', prefix, ...QUIETLY, source], environment);
  const wanted = packsFirst ? join(prefix, readdirSync(prefix)[0] ?? '') : source;
  run('npm', ['install', '--prefix', prefix, ...flags, ...QUIETLY, wanted], environment);

  const modules = join(prefix, isGlobal ? 'lib/node_modules/patchbay-mcp/node_modules' : 'node_modules');
  keepBinary(node, join(modules, 'better-sqlite3'), scratch);
  return {
    command: join(prefix, isGlobal ? 'bin' : 'node_modules/.bin', 'patchbay'),
    PATH,
    remove: () => rmSync(prefix, { recursive: true }),
  };
}
