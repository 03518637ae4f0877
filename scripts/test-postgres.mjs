// Runs the integration tests on PostgreSQL, and those that need it: replicas, outages and restores.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ensureChromium } from './steps/chromium.mjs';
import { startPostgres } from './steps/postgres.mjs';
import { ensureReady } from './steps/ready.mjs';
import { inRoot } from './steps/shell.mjs';

const SUITES = [
  ['vitest/vitest.mjs', 'run', 'test/'],
  ['@playwright/test/cli.js', 'test', ...(process.argv.includes('all') ? [] : ['--project', 'replicas'])],
];

await ensureReady();
await ensureChromium();
// A test that cares what survives a crash of the database starts a server of its own.
const postgres = await startPostgres({ settings: { fsync: 'off' } });
try {
  for (const [script = '', ...args] of SUITES) {
    const suite = spawn(process.execPath, [inRoot('node_modules', script), ...args], {
      cwd: inRoot(),
      stdio: 'inherit',
      env: { ...process.env, TEST_DATABASE_URL: postgres.url },
    });
    const [status] = await once(suite, 'close');
    process.exitCode = status ?? 1;
    if (status !== 0) break;
  }
} finally {
  await postgres.close();
}
