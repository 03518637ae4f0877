// Runs the official MCP conformance suite against Patchbay's client and its gateway. Give sides (`client`,
// `server`) or revisions to run only those.
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { asClient } from './conformance/as-client.mjs';
import { asServer } from './conformance/as-server.mjs';
import { OUTPUT } from './conformance/suite.mjs';
import { generateDatabaseClient } from './steps/build.mjs';
import { ensureInstalled } from './steps/install.mjs';
import { inRoot } from './steps/shell.mjs';

const SIDES = { client: asClient, server: asServer };
const REVISIONS = ['2025-11-25', '2026-07-28'];

const given = process.argv.slice(2);
const choices = [...Object.keys(SIDES), ...REVISIONS];
const unknown = given.find((word) => !choices.includes(word));
if (unknown) {
  console.error(`"${unknown}" is none of ${choices.join(', ')}.`);
  process.exit(1);
}
/** @type {(name: string, all: string[]) => boolean} */
const isWanted = (name, all) => given.includes(name) || !all.some((other) => given.includes(other));

ensureInstalled();
generateDatabaseClient();
rmSync(inRoot(OUTPUT), { recursive: true, force: true });
const { build } = await import('esbuild');
await build({
  entryPoints: [
    fileURLToPath(import.meta.resolve('../test/conformance/main.ts')),
    fileURLToPath(import.meta.resolve('../test/conformance/gateway.ts')),
  ],
  outdir: inRoot(OUTPUT, 'build'),
  outExtension: { '.js': '.mjs' },
  format: 'esm',
  platform: 'node',
  packages: 'external',
  bundle: true,
  // So that a client loads Patchbay only once its turn has come.
  splitting: true,
});

for (const [side, play] of Object.entries(SIDES)) {
  for (const revision of REVISIONS) {
    if (!isWanted(side, Object.keys(SIDES)) || !isWanted(revision, REVISIONS)) continue;
    console.log(`\nAs a ${side}, at revision ${revision}`);
    if (!(await play(revision))) process.exitCode = 1;
  }
}
