// Runs the official MCP conformance suite against Patchbay as a client. Give revisions to run only those.
import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { generateDatabaseClient } from './steps/build.mjs';
import { ensureInstalled } from './steps/install.mjs';
import { newerNode } from './steps/newer-node.mjs';
import { inRoot, readIfThere } from './steps/shell.mjs';

const REVISIONS = ['2025-11-25', '2026-07-28'];
const OUTPUT = 'test-results/conformance';
const LOOPBACK_ONLY = import.meta.resolve('../test/conformance/loopback-only.mjs');
// The suite's clock also runs while a scenario waits for its turn.
const TIMEOUT_MS = 15 * 60_000;

ensureInstalled();
const suitePath = fileURLToPath(import.meta.resolve('@modelcontextprotocol/conformance/dist/index.js'));
const node = await newerNode();
generateDatabaseClient();
rmSync(inRoot(OUTPUT), { recursive: true, force: true });
const { build } = await import('esbuild');
await build({
  entryPoints: [fileURLToPath(import.meta.resolve('../test/conformance/main.ts'))],
  outdir: inRoot(OUTPUT, 'client'),
  outExtension: { '.js': '.mjs' },
  format: 'esm',
  platform: 'node',
  packages: 'external',
  bundle: true,
  // So that a client loads Patchbay only once its turn has come.
  splitting: true,
});

for (const revision of process.argv.length > 2 ? process.argv.slice(2) : REVISIONS) {
  const required = requiredScenarios(revision);
  console.log(`\nRevision ${revision}`);
  const suite = runSuite(revision);
  const verdicts = required.map((scenario) => ({ scenario, faults: faultsOf(revision, scenario) }));
  for (const { scenario, faults } of verdicts) {
    console.log([`${faults.length > 0 ? '✗' : '✓'} ${scenario}`, ...faults].join('\n    '));
  }
  const passed = verdicts.filter(({ faults }) => faults.length === 0).length;
  console.log(`${passed} of ${required.length} required scenarios passed. Details: ${OUTPUT}/${revision}`);
  if (suite.status !== 0) console.error(`The suite failed.\n${suite.stdout || suite.stderr}`);
  if (suite.status !== 0 || passed < required.length) process.exitCode = 1;
}

/** @param {string} revision */
function requiredScenarios(revision) {
  const listing = execFileSync(node, [suitePath, 'list', '--requirements', revision], { encoding: 'utf8' });
  const names = /^Client scenarios.*\n((?: {2}- .+\n)+)/m.exec(listing)?.[1]?.match(/\S+$/gm);
  if (!names) throw new Error(`The suite lists no client scenarios for ${revision}.`);
  return names;
}

/** @param {string} revision */
function runSuite(revision) {
  // The client runs on this Node.js, for which SQLite was compiled.
  const command = `"${process.execPath}" ${OUTPUT}/client/main.mjs`;
  const options = ['--requirements', revision, '--timeout', `${TIMEOUT_MS}`, '-o', `${OUTPUT}/${revision}`];
  return spawnSync(node, ['--import', LOOPBACK_ONLY, suitePath, 'client', '--command', command, ...options], {
    cwd: inRoot(),
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
}

/**
 * Stricter than the suite's own verdict, which overlooks warnings, a client that crashed, and a scenario in
 * which nothing was checked.
 * @param {string} revision
 * @param {string} scenario
 */
function faultsOf(revision, scenario) {
  const folder = readdirSync(inRoot(OUTPUT, revision), { recursive: true, encoding: 'utf8' }).find(
    (path) => path.replaceAll('\\', '/').replace(/-[\dT-]{23}Z$/, '') === scenario,
  );
  const read = (/** @type {string} */ file) => readIfThere(`${OUTPUT}/${revision}/${folder}/${file}`);
  /** @type {{ id: string, status: string, description: string, errorMessage?: string }[]} */
  const checks = JSON.parse(read('checks.json') ?? '[]');
  const faults = checks
    .filter(({ status }) => status === 'FAILURE' || status === 'WARNING')
    .map(({ id, description, errorMessage }) => `${id}: ${errorMessage ?? description}`);
  if (!checks.some(({ status }) => status === 'SUCCESS')) faults.push('No check succeeded.');
  if (!read('stdout.txt')?.includes('Played:')) faults.push(`The client failed. ${read('stderr.txt') ?? ''}`);
  return faults;
}
