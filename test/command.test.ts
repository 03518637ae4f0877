import { readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loopbackCertificate } from './support/certificate';
import { databaseFor, dropDatabaseFor } from './support/database';
import { listenOnLoopback } from './support/loopback';
import { startMcpServer } from './support/mcp-servers';
import { spawnPatchbay, startPatchbay } from './support/process';
import { ADMIN, eventsIn, HEADLESS_SETUP, restClient } from './support/rest-client';
import { scratchDirectory } from './support/scratch';
import { addFixture, closedAfterTest, gate } from './support/suite';

/** A data directory, and ways to run the real command on it. Unless `isEmbedded`, with the suite's database. */
function installation({ isEmbedded = false } = {}) {
  const scratch = scratchDirectory();
  onTestFinished(scratch.remove);
  const directory = join(scratch.path, 'data');
  onTestFinished(() => dropDatabaseFor(directory));
  const settings = async () => ({
    PATCHBAY_DATA_DIR: directory,
    PATCHBAY_INTERNAL_CIDRS: '127.0.0.1',
    ...HEADLESS_SETUP,
    ...(!isEmbedded && (await databaseFor(directory))),
  });
  return {
    directory,
    scratch: scratch.path,
    async start(more: Record<string, string> = {}) {
      const running = await startPatchbay({ ...(await settings()), ...more });
      onTestFinished(async () => {
        await running.stop('SIGKILL');
      });
      return { ...running, api: restClient(running.url) };
    },
    async run(more: Record<string, string> = {}, args: string[] = []) {
      const { exited, output } = spawnPatchbay({ ...(await settings()), ...more }, args);
      return { code: await exited, output: output() };
    },
  };
}

test('a start makes a private data directory, serves, and refuses a second server on it', async () => {
  const { directory, start, run } = installation({ isEmbedded: true });
  const { url, setupUrl } = await start();
  expect([(await fetch(`${url}/healthz`)).status, (await fetch(`${url}/sign-in`)).status, setupUrl]).toEqual([
    200,
    200,
    undefined,
  ]);
  expect(
    ['.', 'patchbay.db', 'patchbay.key'].map((name) => statSync(join(directory, name)).mode & 0o777),
  ).toEqual([0o700, 0o600, 0o600]);
  expect(await run()).toEqual({
    code: 1,
    output: expect.stringMatching(/^Another Patchbay is already using/),
  });
  expect(await installation().run({ PORT: new URL(url).port })).toEqual({
    code: 1,
    output: expect.stringMatching(/^PORT \d+ is in use/),
  });
});

test('a bad setting stops the start with one line that names it', async () => {
  expect(await installation().run({ PORT: 'http' })).toEqual({
    code: 1,
    output: 'PORT must be a whole number from 0 to 65535.\n',
  });
});

test('a wrong or missing secret stops the start, and the right one opens everything again', async () => {
  const { directory, scratch, start, run } = installation({ isEmbedded: true });
  const first = await start();
  const { path } = await addFixture(first, [{ name: 'get_one' }], { rawMcpHeader: { 'X-Key': 'secret' } });
  expect(await first.stop()).toBe(0);

  expect((await run({ PATCHBAY_SECRET: 'x'.repeat(32) })).output).toMatch(
    /^PATCHBAY_SECRET is not the secret/,
  );
  renameSync(join(directory, 'patchbay.key'), join(scratch, 'moved'));
  expect((await run()).output).toMatch(/PATCHBAY_SECRET is not set and .*patchbay\.key is missing/);
  const second = await start({ PATCHBAY_SECRET: readFileSync(join(scratch, 'moved'), 'utf8') });
  expect((await second.api.post(`${path}/call`, { name: 'get_one' })).status).toBe(200);
}, 60_000);

test('after kill -9 every answered call is in the log, and a write in flight is unknown', async () => {
  const { start } = installation();
  const first = await start();
  const { server, call } = await addFixture(first, [
    { name: 'get_one' },
    { name: 'create_stuck', run: () => new Promise(() => {}) },
  ]);
  const stuck = call('create_stuck').catch(() => {});
  await expect.poll(() => server.received('tools/call').length, { timeout: 10_000 }).toBe(1);

  const answered: string[] = [];
  const caller = async () => {
    while (answered.push((await call('get_one')).body.executionId) < 150);
    first.child.kill('SIGKILL');
  };
  await Promise.allSettled([stuck, ...Array.from({ length: 8 }, caller), first.exited]);

  const { api } = await start();
  const rows = (await api.get('/executions/export?format=jsonl')).text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows.filter(({ status }) => status === 'ok').map(({ id }) => id)).toEqual(
    expect.arrayContaining(answered),
  );
  expect(answered.length).toBeGreaterThanOrEqual(150);
  expect(rows.filter(({ status }) => status !== 'ok')).toMatchObject([
    { serverToolName: 'create_stuck', status: 'unknown' },
  ]);
});

test('SIGTERM finishes a running call, ends its session and exits', async () => {
  const running = await installation().start();
  const { open, opened } = gate();
  const { server, call } = await addFixture(running, [
    { name: 'create_one', run: () => opened.then(() => 'done') },
  ]);
  const answer = call('create_one');
  await expect.poll(() => server.received('tools/call').length, { timeout: 10_000 }).toBe(1);
  const exited = running.stop();
  await expect.poll(running.output, { timeout: 10_000 }).toContain('Stopping');
  open();
  expect([(await answer).body.modelText, await exited, server.sessions.size]).toEqual(['done', 0, 0]);
});

test('a server with a trusted certificate is reached over TLS', async () => {
  const { scratch, start } = installation();
  const certificate = await loopbackCertificate();
  writeFileSync(join(scratch, 'trusted.pem'), certificate.cert);
  const { handler } = closedAfterTest(await startMcpServer([{ name: 'get_one' }]));
  const { port } = closedAfterTest(await listenOnLoopback(createTlsServer(certificate, handler), 'https'));
  const { api } = await start({ NODE_EXTRA_CA_CERTS: join(scratch, 'trusted.pem') });

  const mcpUrl = `https://localhost:${port}/mcp`;
  expect(eventsIn((await api.post('/tools/validate', { mcpUrl })).text)).toContainEqual({
    step: 'tls',
    state: 'passed',
    detail: 'TLSv1.3',
  });
  const tool = await api.create('/tools', { displayName: 'Secure', mcpUrl });
  expect((await api.post(`/tools/${tool.id}/call`, { name: 'get_one' })).status).toBe(200);
});

test('reset-password gives a password that signs in, while the server runs', async () => {
  const { start, run } = installation();
  const { url } = await start();
  expect((await run({}, ['reset-password', 'nobody@example.com'])).output).toMatch(
    /no account with the email/,
  );
  const password = /^ {2}(\S+)$/m.exec(
    (await run({}, ['reset-password', ADMIN.email.toUpperCase()])).output,
  )![1]!;

  async function signsIn(attempt: string) {
    const csrf = await fetch(`${url}/api/auth/csrf`);
    const response = await fetch(`${url}/api/auth/callback/credentials`, {
      method: 'POST',
      redirect: 'manual',
      headers: {
        cookie: csrf.headers
          .getSetCookie()
          .map((cookie) => cookie.split(';')[0])
          .join('; '),
      },
      body: new URLSearchParams({ ...(await csrf.json()), email: ADMIN.email, password: attempt }),
    });
    return response.headers.getSetCookie().some((cookie) => cookie.startsWith('patchbay.session='));
  }
  expect([await signsIn(ADMIN.password), await signsIn(password)]).toEqual([false, true]);
}, 60_000);
