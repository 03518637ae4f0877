// Ten minutes under full load.
import { prepare } from './support/driver.mjs';
import { percentile } from './support/measure.mjs';
import { startPatchbay } from './support/processes.mjs';
import { heading, row } from './support/report.mjs';
import { addAgent, addTool } from './support/setup.mjs';

const ROUND_SECONDS = 5;
const ROUNDS_IN_A_MINUTE = 60 / ROUND_SECONDS;

/** @param {import('./support/setup.mjs').Upstream} upstream */
export async function run(upstream) {
  heading('Ten minutes, 32 clients');
  const patchbay = await startPatchbay();
  const runner = await prepare(
    (await addAgent(patchbay, [await addTool(patchbay, `${upstream.url}/mcp`)])).load,
  );
  /** @type {import('./support/driver.mjs').Figures[]} */
  const rounds = [];
  while (rounds.length < 10 * ROUNDS_IN_A_MINUTE) rounds.push(await runner.run(ROUND_SECONDS));
  await runner.close();
  await patchbay.stop();

  const [second, last] = [
    rounds.slice(ROUNDS_IN_A_MINUTE, 2 * ROUNDS_IN_A_MINUTE),
    rounds.slice(-ROUNDS_IN_A_MINUTE),
  ];
  /** @type {(some: typeof rounds, figure: 'megabytes' | 'rate') => number} */
  const median = (some, figure) => percentile(some.map((round) => round[figure]));
  const calls = rounds.reduce((sum, round) => sum + round.calls, 0).toLocaleString('en');
  row(
    'Memory at its highest',
    Math.max(...rounds.map(({ megabytes }) => megabytes)),
    'the target',
    400,
    'MB',
    { atMost: 1 },
  );
  row(
    'Memory in the last minute',
    median(last, 'megabytes'),
    'the second minute',
    median(second, 'megabytes'),
    'MB',
    { atMost: 1.1 },
  );
  row(
    `Calls in the last minute, of ${calls}`,
    median(last, 'rate'),
    'the second minute',
    median(second, 'rate'),
    '/s',
  );
}
