import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string[]} segments */
export const inRoot = (...segments) => join(ROOT, ...segments);

/** @param {string} path */
export const readIfThere = (path) =>
  existsSync(inRoot(path)) ? readFileSync(inRoot(path), 'utf8') : undefined;

/**
 * Runs a program in the checkout. Its failure ends this process too.
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} [environment]
 */
export function run(command, args, environment = {}) {
  const { status, error } = spawnSync(command, args, {
    cwd: ROOT,
    stdio: 'inherit',
    // On Windows npm is a batch file.
    shell: command === 'npm' && process.platform === 'win32',
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1', ...environment },
  });
  if (status === 0) return;
  console.error(`\nFailed: ${command} ${args.join(' ')}${error ? ` (${error.message})` : ''}`);
  process.exit(status ?? 1);
}

/**
 * @param {string} script A path under node_modules.
 * @param {string[]} args
 * @param {Record<string, string>} [environment]
 */
export function runTool(script, args, environment) {
  run(process.execPath, [inRoot('node_modules', script), ...args], environment);
}

/**
 * Runs a program in the checkout, and answers what it printed.
 * @param {string} command
 * @param {string[]} args
 */
export const output = (command, args) => execFileSync(command, args, { cwd: ROOT, encoding: 'utf8' }).trim();
