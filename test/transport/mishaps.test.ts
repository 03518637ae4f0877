import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { listenOnLoopback } from '../support/loopback';
import { addFixture, closedAfterTest, gate, sharedInstance } from '../support/suite';
import { answering, AS_EVENTS, AS_JSON, rpcReply, textResult } from '../support/wire';

const instance = sharedInstance();

test('an idempotent write that ran and lost its reply is unknown', async () => {
  const { server, call, executions } = await addFixture(instance, [
    { name: 'update_order', annotations: { idempotentHint: true } },
  ]);
  server.intercept(
    answering('tools/call', (response) => {
      response.destroy();
      return server.close();
    }),
  );
  await call('update_order');
  const [{ status, error }] = await executions();
  expect({ status, error }).toMatchObject({ status: 'unknown', error: expect.any(String) });
});

test.each([
  ['url', 405],
  ['sseUrl', 500],
] as const)('an endless GET body with blank lines ends at the limit: %s', async (url, status) => {
  const { server, call } = await addFixture(
    instance,
    [{ name: 'get_x' }],
    { sessionMode: url === 'url' ? 'reuse' : 'per_call' },
    url,
  );
  let sent = 0;
  const ended = gate();
  const chunk = Buffer.from('x'.repeat(1022).concat('\n\n').repeat(64));
  server.intercept((seen, response) => {
    if (seen.httpMethod !== 'GET') return false;
    response.writeHead(status).on('close', ended.open);
    const fill = () => {
      while (!response.destroyed) {
        if ((sent += chunk.length) > 150e6) return void response.destroy();
        if (!response.write(chunk)) return;
      }
    };
    response.on('drain', fill);
    fill();
    return true;
  });
  await Promise.all([...server.sessions.values()].map((one) => one.close()));
  server.sessions.clear();
  void call('get_x').catch(() => {});
  await ended.opened;
  server.intercept(undefined);
  expect(sent).toBeLessThan(40e6);
});

test('a burst of pings opens a bounded number of sockets', async () => {
  const { server, call } = await addFixture(instance, [{ name: 'get_x' }]);
  let open = 0;
  server.intercept((seen, response) => {
    if (seen.message && !seen.message.method) return ++open;
    if (seen.message?.method !== 'tools/call') return false;
    const pings = Array.from(
      { length: 400 },
      (_, id) => `data: {"jsonrpc":"2.0","id":"p${id}","method":"ping"}\n\n`,
    );
    return response
      .writeHead(200, AS_EVENTS)
      .end(`${pings.join('')}data: ${rpcReply(seen.message.id, textResult('ok'))}\n\n`);
  });
  await call('get_x');
  await sleep(2000);
  expect(open).toBeLessThan(100);
});

test('an empty 202 that names gzip is fine', async () => {
  const { server, call } = await addFixture(instance, [{ name: 'get_x' }], { sessionMode: 'per_call' });
  server.intercept(
    answering('notifications/initialized', (response) =>
      response.writeHead(202, { ...AS_JSON, 'content-encoding': 'gzip' }).end(),
    ),
  );
  expect((await call('get_x')).status).toBe(200);
});

test.each([
  [true, true],
  [true, false],
  [false, false],
])('a large reply that closes its connection: gzip %s, length %s', async (gzip, length) => {
  const { server, call } = await addFixture(instance, [{ name: 'create_x' }], { timeoutSeconds: 3 });
  for (const size of [20_000, 60_000, 100_000, 500_000]) {
    server.intercept(
      answering('tools/call', (response, { id }) => {
        const plain = Buffer.from(rpcReply(id, textResult(randomBytes(size).toString('base64'))));
        const body = gzip ? gzipSync(plain) : plain;
        const head = `HTTP/1.1 200 OK\r\ncontent-type: application/json\r\nconnection: close\r\n${gzip ? 'content-encoding: gzip\r\n' : ''}${length ? `content-length: ${body.length}\r\n` : ''}\r\n`;
        response.socket!.end(Buffer.concat([Buffer.from(head), body]));
      }),
    );
    const { status, text } = await call('create_x');
    expect(status, `${size} ${text.slice(0, 250)}`).toBe(200);
  }
});

test.each([true, false])('a reply that is read late, keep-alive %s', async (keep) => {
  const { origin } = closedAfterTest(
    await listenOnLoopback((_request, response) => {
      const head = `HTTP/1.1 200 OK\r\n${keep ? '' : 'connection: close\r\n'}content-length: 70000\r\n\r\n`;
      response.socket!.end(head + 'x'.repeat(70_000));
    }),
  );
  const reply = await instance.runtime.http.fetch(origin);
  await sleep(300);
  expect((await Promise.race([reply.text(), sleep(3000, '')])).length).toBe(70_000);
});

test('a whole gzip reply to a write counts, though the server then closes the socket', async () => {
  const { server, call } = await addFixture(instance, [{ name: 'create_x' }]);
  const seen = [];
  for (const size of [20_000, 60_000, 100_000, 500_000]) {
    server.intercept(
      answering('tools/call', (response, { id }) => {
        const body = gzipSync(rpcReply(id, textResult(randomBytes(size).toString('base64'))));
        const head = `HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-encoding: gzip\r\ncontent-length: ${body.length}\r\n\r\n`;
        response.socket!.end(Buffer.concat([Buffer.from(head), body]));
      }),
    );
    const { status, text } = await call('create_x');
    seen.push(status === 200 ? 'ok' : `${size} ${text.slice(0, 220)}`);
  }
  expect(seen).toEqual(['ok', 'ok', 'ok', 'ok']);
});
