// The console's benchmark on PostgreSQL with its default settings.
// Set BENCH_DATABASE_URL to an empty database of your own to seed only once.
import { startPostgres } from '../scripts/steps/postgres.mjs';
import { run as runConsole } from './console.mjs';

const PATCHBAY_SECRET = 'the root secret of the benchmark';

/** @param {import('./support/setup.mjs').Upstream} upstream */
export async function run(upstream) {
  const given = process.env['BENCH_DATABASE_URL'];
  if (given) return runConsole(upstream, { DATABASE_URL: given, PATCHBAY_SECRET });
  const postgres = await startPostgres();
  process.once('exit', () => void postgres.close());
  await runConsole(upstream, { DATABASE_URL: postgres.url, PATCHBAY_SECRET });
  return postgres.close();
}
