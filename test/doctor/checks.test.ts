import { expect, test } from 'vitest';
import messages from '@/messages/en/doctor.json';
import { closedAfterTest, sharedInstance } from '../support/suite';
import { ALSO, FAULTS } from './faults';
import { CALL, foundIn, startPatient } from './patients';

const instance = sharedInstance();

test('a sound server on localhost gets one warning, for plain HTTP, and its passed checks are shown', async () => {
  const { url } = closedAfterTest(await startPatient());
  const { status, body } = await instance.api.post('/doctor', { url, call: CALL });
  expect(status).toBe(200);
  expect(body).toMatchObject({ ok: true, serverName: 'fixture', counts: { failures: 0, warnings: 1 } });
  expect(body.findings).toMatchObject([
    { area: 'connection', check: 'tls', problem: 'plainLocal', level: 'warning' },
  ]);
  expect(body.checks.map(({ id }: any) => id).toSorted()).toEqual(Object.keys(messages.checks).toSorted());
  const others = body.checks.filter(({ area, id }: any) => area !== 'oauth' && id !== 'tls');
  expect(others.filter(({ status: each, note }: any) => each !== 'passed' || !note)).toEqual([]);
});

test.each(Object.entries(FAULTS))('%s', async (expected, arrange) => {
  const { on = instance, ...input } = await arrange(instance);
  const { body } = await on.api.post('/doctor', input);
  expect(foundIn(body).toSorted()).toEqual([expected, ...(ALSO[expected] ?? [])].toSorted());

  const [level, check, problem] = expected.split(/[ .]/) as [string, string, string];
  const finding = body.findings.find((each: any) => each.check === check && each.problem === problem);
  expect(finding.fix).toBe((messages.checks as any)[check][problem].fix);
  expect(finding.evidence).toMatch(/^[^{}]{20,}\.$/);
  expect(body.checks.find(({ id }: any) => id === check).status).toBe(level);
  expect(body.ok).toBe(level === 'warning');
});

test('every problem that the doctor can name has a fixture', () => {
  const worded = Object.entries(messages.checks).flatMap(
    ([check, { title: _title, passed: _passed, ...problems }]) =>
      Object.keys(problems).map((problem) => `${check}.${problem}`),
  );
  const covered = ['tls.plainLocal', ...Object.keys(FAULTS).map((name) => name.split(' ')[1]!)];
  expect(covered.toSorted()).toEqual(worded.toSorted());
});
