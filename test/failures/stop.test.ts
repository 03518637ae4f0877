import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { ADMIN } from '../support/rest-client';
import { addFixture, gate } from '../support/suite';
import { expectBooksToAgree } from './books';
import { Load, PATIENCE } from './load';
import { emptyStorage, openShop, startCommand } from './shop';

/** A connection that has had one answer and is kept alive. */
async function keptAlive(url: string) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').setEncoding('utf8');
  const askHealth = async () => {
    socket.write('GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n');
    return String(await once(socket, 'data'));
  };
  expect(await askHealth()).toMatch(/^HTTP\/1.1 200/);
  return { socket, askHealth };
}

test('SIGTERM under load finishes every call that it took', { timeout: 120_000 }, async () => {
  const storage = await emptyStorage();
  const running = await startCommand(storage);
  const load = new Load(await openShop(running));
  load.start(running.url);
  await load.until(100, 'answered');
  expect(await running.stop()).toBe(0);
  await load.stop();

  expect(load.attempts.filter(({ fate }) => fate !== 'answered' && fate !== 'no_server')).toEqual([]);
  const { executions, unfinished } = await expectBooksToAgree((await startCommand(storage)).api, load);
  expect([executions, unfinished]).toEqual([load.having('answered').length, 0]);
});

test('while it stops, an open connection gets one more answer and a new one is refused', async () => {
  const running = await startCommand(await emptyStorage());
  const { open, opened } = gate();
  const { server, call } = await addFixture(running, [
    { name: 'create_one', run: () => opened.then(() => 'done') },
  ]);
  const answer = call('create_one');
  await expect.poll(() => server.received('tools/call').length, PATIENCE).toBe(1);
  const { askHealth } = await keptAlive(running.url);

  const exited = running.stop();
  await expect.poll(running.output, PATIENCE).toContain('Stopping');
  expect(await askHealth()).toMatch(/^HTTP\/1.1 503.*connection: close.*"stopping"/is);
  await expect(keptAlive(running.url)).rejects.toMatchObject({ code: 'ECONNREFUSED' });
  open();
  const { body, headers } = await answer;
  expect([body.modelText, headers.get('connection'), await exited]).toEqual(['done', 'close', 0]);
}, 60_000);

test('a request that never ends does not keep it from stopping', async () => {
  const running = await startCommand(await emptyStorage());
  const { socket } = await keptAlive(running.url);
  const head = [
    'POST /api/v1/contacts HTTP/1.1',
    'Host: localhost',
    `Authorization: Api-Key ${ADMIN.apiKey}`,
    'Content-Type: application/json',
    'Content-Length: 100',
    'Expect: 100-continue',
  ];
  socket.on('error', () => {}).write(`${head.join('\r\n')}\r\n\r\n`);
  expect(String(await once(socket, 'data'))).toMatch(/^HTTP\/1.1 100/);
  expect(await running.stop()).toBe(0);
}, 60_000);
