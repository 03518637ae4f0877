// Times the operator's commands on a large installation.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { scratchDirectory } from './processes.mjs';
import { seed } from './seed.mjs';

const BIN = fileURLToPath(new URL('../../bin/patchbay.mjs', import.meta.url));
const REPORT_MEMORY = `data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))`;

/** @param {() => unknown} work */
export async function secondsOf(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** @type {(settings: Record<string, string>, ...args: string[]) => Promise<{seconds: number, megabytes: number, summary: string}>} */
export async function timeCommand(settings, ...args) {
  /** @type {string[]} */
  let lines = [];
  const env = { ...process.env, DATABASE_URL: '', PATCHBAY_DATA_DIR: scratchDirectory(), ...settings };
  const seconds = await secondsOf(async () => {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ['--import', REPORT_MEMORY, BIN, ...args],
      { env },
    );
    lines = stdout.trim().split('\n');
  });
  return { seconds, megabytes: Number(lines.at(-1)) / 1024, summary: String(lines[0]) };
}

/**
 * Seeding takes a minute. Set BENCH_DATA_DIR to a folder of your own to seed only once.
 * @param {{url: string}} upstream
 */
export async function largeBackup(upstream) {
  const directory = process.env['BENCH_DATA_DIR'] ?? scratchDirectory();
  await seed(directory, upstream.url);
  const secret = { PATCHBAY_SECRET: readFileSync(join(directory, 'patchbay.key'), 'utf8').trim() };
  const file = join(scratchDirectory(), 'backup');
  const backup = await timeCommand({ ...secret, PATCHBAY_DATA_DIR: directory }, 'backup', file);
  return { database: join(directory, 'patchbay.db'), secret, file, backup };
}
