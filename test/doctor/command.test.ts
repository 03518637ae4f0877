import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startOAuthServer } from '../support/oauth-server';
import { spawnPatchbay } from '../support/process';
import { scratchDirectory } from '../support/scratch';
import { closedAfterTest } from '../support/suite';
import { CARD, foundIn, soundTool, startPatient } from './patients';

async function doctor(args: string[], environment: Record<string, string> = {}) {
  const { exited, output } = spawnPatchbay(environment, ['doctor', ...args]);
  return { code: await exited, output: output() };
}

test("it examines localhost with no instance or data directory, whatever the author's own settings are", async () => {
  const scratch = scratchDirectory();
  onTestFinished(scratch.remove);
  const data = join(scratch.path, 'data');
  const { url } = closedAfterTest(await startPatient());
  const { code, output } = await doctor([` ${url}\n`], {
    PATCHBAY_DATA_DIR: data,
    DATABASE_URL: 'postgres://shop',
  });
  expect(output).toMatch(/✓ Catalog +1 server tool, with static headers only/);
  expect(output).toMatch(/! TLS +Warning\n +The server speaks plain HTTP.*\n +Fix: Serve it over https/);
  expect(output).toContain('No failures, 1 warning.');
  expect([code, existsSync(data)]).toEqual([0, false]);
});

test('--json, --header and --call, with a long integer kept exact', async () => {
  const patient = closedAfterTest(await startPatient());
  const headers = ['--header', 'X-Key:  a:b ', '-H', 'X-Team: blue'];
  const call = ['--call', 'get_order', '--arguments', '{"order_id":9123456789012345677}'];
  const { code, output } = await doctor([patient.url, '--json', ...headers, ...call]);
  expect([code, foundIn(JSON.parse(output))]).toEqual([0, []]);
  expect(patient.received('tools/call')).toMatchObject([
    {
      headers: { 'x-key': 'a:b', 'x-team': 'blue' },
      rawBody: expect.stringContaining(':9123456789012345677}'),
    },
  ]);
});

test('a failure exits with 1, until an option says what the registry entry would', async () => {
  const patient = closedAfterTest(await startPatient());
  patient.resources[CARD] = { text: '<script src="https://a.cdn.example/app.js"></script>' };
  const guarded = closedAfterTest(await startOAuthServer());
  guarded.authority.settings.metadata = { registration_endpoint: undefined };
  const runs = [
    [patient.url],
    [patient.url, '--allow-origin', 'https://*.cdn.example'],
    [guarded.url],
    [guarded.url, '--client-id', 'console'],
  ];
  const codes = [];
  for (const args of runs) codes.push((await doctor(args)).code);
  expect(codes).toEqual([1, 0, 1, 0]);
});

test.each([[[]], [['--json']]])(
  'nothing that a server writes can steer the terminal, with %j',
  async (options) => {
    const text = '\u001b]0;title\u0007\u001b[2J\u009b31m\u202e\r';
    const patient = closedAfterTest(
      await startPatient([soundTool({ name: `get${text}`, description: `Get${text}` })]),
    );
    patient.faults.greeting = (found) => ({ ...found, serverInfo: { name: text, version: '1' } });
    const { output } = await doctor([patient.url, ...options]);
    expect(output).toContain('u{1b}[2J');
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  },
);

test.each([
  [['--header', 'a-bare-secret'], 'Give each --header as "Name: value".'],
  [['--call', 'get_order', '--arguments', '[1]'], 'Give --arguments as a JSON object'],
  [['--timeout', 'soon'], 'from 1 to 600'],
])('%j exits with 2 and sends nothing', async (args, message) => {
  const patient = closedAfterTest(await startPatient());
  const { code, output } = await doctor([patient.url, ...args]);
  expect([code, patient.requests]).toEqual([2, []]);
  expect(output).toContain(message);
  expect(output).not.toContain('a-bare-secret');
});
