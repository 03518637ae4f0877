import { expect, test } from 'vitest';
import { flatMapInSteps, TimeShare } from './steps';

const once = <Value>(work: () => Value) => flatMapInSteps([null], () => [work()]);

test('long work lets other work go on meanwhile', async () => {
  let hasOtherRun = false;
  function* untilOtherRuns() {
    setImmediate(() => (hasOtherRun = true));
    for (;;) {
      if (hasOtherRun) return 'done';
      yield;
    }
  }
  expect(await new TimeShare(5000).run(untilOtherRuns())).toBe('done');
});

test('endless work is given up, whether it yields or not, and none starts afterwards', async () => {
  function* endless() {
    for (;;) yield;
  }
  const stuck = once(() => /^(a+)+$/.test(`${'a'.repeat(100)}!`));
  for (const steps of [endless(), stuck]) {
    const share = new TimeShare(30);
    expect(await share.run<unknown>(steps)).toBeUndefined();
    expect(await share.run(once(() => 'done'))).toBeUndefined();
  }
});

test('other work gives its value, or its own error', async () => {
  const share = new TimeShare(60_000);
  expect(await share.run(once(() => 'done'))).toEqual(['done']);
  await expect(share.run(once(() => JSON.parse('{')))).rejects.toThrow(SyntaxError);
});
