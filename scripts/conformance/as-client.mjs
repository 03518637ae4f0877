import { faultsIn, OUTPUT, report, requiredScenarios, resultsOf, runSuite } from './suite.mjs';

// The suite's clock also runs while a scenario waits for its turn.
const TIMEOUT_MS = 15 * 60_000;

/**
 * Patchbay as a client of the suite's servers. Answers whether it passed.
 * @param {string} revision
 */
export async function asClient(revision) {
  const output = `${OUTPUT}/client/${revision}`;
  // The client runs on this Node.js, for which SQLite was compiled.
  const command = `"${process.execPath}" ${OUTPUT}/build/main.mjs`;
  const suite = await runSuite([
    'client',
    '--command',
    command,
    '--requirements',
    revision,
    '--timeout',
    `${TIMEOUT_MS}`,
    '-o',
    output,
  ]);
  const verdicts = (await requiredScenarios('Client', revision)).map((scenario) => {
    const { checks, read } = resultsOf(output, scenario);
    const crash = read('stdout.txt')?.includes('Played:')
      ? []
      : [`The client failed. ${read('stderr.txt') ?? ''}`];
    return { scenario, faults: [...faultsIn(checks), ...crash] };
  });
  const passed = report(verdicts, output);
  if (suite.status !== 0) console.error(`The suite failed.\n${suite.stdout || suite.stderr}`);
  return passed && suite.status === 0;
}
