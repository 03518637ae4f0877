import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { newerNode } from '../steps/newer-node.mjs';
import { inRoot, readIfThere } from '../steps/shell.mjs';

/**
 * @typedef {{ id: string, status: string, description: string, errorMessage?: string }} Check
 * @typedef {{ scenario: string, faults: string[], notes?: string[], isLeftOut?: boolean }} Verdict
 */

export const OUTPUT = 'test-results/conformance';
const LOOPBACK_ONLY = import.meta.resolve('../../test/conformance/loopback-only.mjs');

/** @param {string[]} args */
async function commandFor(args) {
  const suite = fileURLToPath(import.meta.resolve('@modelcontextprotocol/conformance/dist/index.js'));
  return /** @type {const} */ ([await newerNode(), ['--import', LOOPBACK_ONLY, suite, ...args]]);
}

/**
 * @param {'Client' | 'Server'} side
 * @param {string} revision
 */
export async function requiredScenarios(side, revision) {
  const [node, args] = await commandFor(['list', '--requirements', revision]);
  const listing = execFileSync(node, args, { encoding: 'utf8' });
  const names = new RegExp(`^${side} scenarios.*\\n((?: {2}- .+\\n)+)`, 'm')
    .exec(listing)?.[1]
    ?.match(/\S+$/gm);
  if (!names) throw new Error(`The suite lists no ${side.toLowerCase()} scenarios for ${revision}.`);
  return names;
}

/** @param {string[]} options */
export async function runSuite(options) {
  const [node, args] = await commandFor(options);
  return spawnSync(node, args, { cwd: inRoot(), encoding: 'utf8', maxBuffer: Infinity });
}

/**
 * What the suite has saved of one scenario.
 * @param {string} output
 * @param {string} name
 */
export function resultsOf(output, name) {
  const folder = readdirSync(inRoot(output), { recursive: true, encoding: 'utf8' }).find(
    (path) => path.replaceAll('\\', '/').replace(/-[\dT-]{23}Z$/, '') === name,
  );
  const read = (/** @type {string} */ file) => readIfThere(`${output}/${folder}/${file}`);
  /** @type {Check[]} */
  const checks = JSON.parse(read('checks.json') ?? '[]');
  return { checks, read };
}

/**
 * Stricter than the suite's own verdict, which overlooks warnings, and a scenario in which nothing was checked.
 * @param {Check[]} checks
 */
export function faultsIn(checks) {
  const faults = checks
    .filter(({ status }) => status === 'FAILURE' || status === 'WARNING')
    .map(({ id, description, errorMessage }) => `${id}: ${errorMessage ?? description}`);
  return checks.some(({ status }) => status === 'SUCCESS') ? faults : [...faults, 'No check succeeded.'];
}

/**
 * Answers whether all went well.
 * @param {Verdict[]} verdicts
 * @param {string} output
 */
export function report(verdicts, output) {
  for (const { scenario, faults, notes = [], isLeftOut } of verdicts) {
    const mark = faults.length > 0 ? '✗' : isLeftOut ? '–' : notes.length > 0 ? '◐' : '✓';
    console.log([`${mark} ${scenario}`, ...faults, ...notes].join('\n    '));
  }
  const sound = verdicts.filter(({ faults }) => faults.length === 0);
  const leftOut = sound.filter(({ isLeftOut }) => isLeftOut).length;
  const whole = sound.filter(({ notes = [] }) => notes.length === 0).length;
  const rest = Object.entries({
    'passed in part': sound.length - whole - leftOut,
    'left out': leftOut,
    failed: verdicts.length - sound.length,
  })
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `, ${count} ${what}`);
  console.log(`${whole} of ${verdicts.length} scenarios passed${rest.join('')}. Details: ${output}`);
  return sound.length === verdicts.length;
}
