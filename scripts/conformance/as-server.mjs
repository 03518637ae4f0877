import { fork } from 'node:child_process';
import { once } from 'node:events';
import { inRoot } from '../steps/shell.mjs';
import { LEFT_OUT } from './left-out.mjs';
import { faultsIn, OUTPUT, report, requiredScenarios, resultsOf, runSuite } from './suite.mjs';

/**
 * The suite runs these without scoring them. The gateway is held to them all the same.
 * @type {Record<string, string[]>}
 */
const ALSO_REQUIRED = {
  '2025-11-25': ['server-session-lifecycle', 'json-schema-2020-12'],
  '2026-07-28': ['json-schema-2020-12', 'http-header-validation', 'http-custom-header-server-validation'],
};

/**
 * The gateway as a server for the suite's clients. Answers whether it passed.
 * @param {string} revision
 */
export async function asServer(revision) {
  const output = `${OUTPUT}/server/${revision}`;
  const gateway = fork(inRoot(OUTPUT, 'build/gateway.mjs'), [revision]);
  const exited = once(gateway, 'exit');
  const [url] = await Promise.race([once(gateway, 'message'), exited]);
  if (typeof url !== 'string') throw new Error('The gateway did not start.');
  // Its exit status counts the scenarios that are left out, so only its saved checks are judged.
  await runSuite(['server', '--url', url, '--requirements', revision, '-o', output]);
  gateway.disconnect();
  await exited;
  const scenarios = [...(await requiredScenarios('Server', revision)), ...(ALSO_REQUIRED[revision] ?? [])];
  return report(
    scenarios.map((scenario) => verdictOn(scenario, output)),
    output,
  );
}

/**
 * @param {string} scenario
 * @param {string} output
 * @returns {import('./suite.mjs').Verdict}
 */
function verdictOn(scenario, output) {
  const { checks } = resultsOf(output, `server-${scenario}`);
  const reason = LEFT_OUT.get(scenario);
  if (reason) {
    const faults = faultsIn(checks).length === 0 ? ['It passes, so it must not be left out.'] : [];
    return { scenario, faults, notes: [reason], isLeftOut: true };
  }
  const excused = checks.filter(({ id, status }) => status !== 'SUCCESS' && LEFT_OUT.has(id));
  return {
    scenario,
    faults: faultsIn(checks.filter((check) => !excused.includes(check))),
    notes: excused.map(({ id }) => `${id} is left out. ${LEFT_OUT.get(id)}`),
  };
}
