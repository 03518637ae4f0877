import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { createOrdersServer } from './server.mjs';

async function connect() {
  const server = createOrdersServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(url));
  onTestFinished(async () => {
    await client.close();
    server.close().closeAllConnections();
  });
  const call = (name: string, order_id: string) => client.callTool({ name, arguments: { order_id } });
  return { client, call, url };
}

test('advertises cards, and links the read-only server tool to a readable one', async () => {
  const { client } = await connect();
  const [status, cancel] = (await client.listTools()).tools;
  const uri = 'ui://orders/order-card.html';

  expect(client.getServerCapabilities()?.extensions).toHaveProperty(['io.modelcontextprotocol/ui']);
  expect(status).toMatchObject({
    name: 'get_order_status',
    annotations: { readOnlyHint: true },
    inputSchema: { properties: { order_id: { examples: ['A-1001', 'A-1002', 'A-1003'] } } },
    _meta: { ui: { resourceUri: uri }, 'ui/resourceUri': uri },
  });
  expect(cancel).toMatchObject({ name: 'cancel_order', annotations: { destructiveHint: true } });
  expect((await client.readResource({ uri })).contents).toMatchObject([
    { mimeType: 'text/html;profile=mcp-app', text: expect.stringContaining('ui/initialize') },
  ]);
});

test.each(['A-1001', ' a-1001\n', '#A-1001', '# a 1001'])('finds the order written as %j', async (id) => {
  const { call } = await connect();
  expect(await call('get_order_status', id)).toMatchObject({
    content: [
      { text: expect.stringContaining('Order A-1001 is shipped.') },
      { resource: { uri: 'ui://orders/order-card.html' } },
    ],
    structuredContent: { order_id: 'A-1001', status: 'shipped' },
  });
});

test('an unknown id is an error that lists the sample ids', async () => {
  const { call } = await connect();
  expect(await call('get_order_status', 'B-7')).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('A-1001, A-1002, A-1003') }],
  });
});

test('cancels only what has not shipped, and only in its own instance', async () => {
  const [first, second] = [await connect(), await connect()];
  await first.call('cancel_order', 'A-1002');

  expect((await first.call('cancel_order', 'A-1001')).isError).toBe(true);
  expect((await first.call('get_order_status', 'A-1002')).structuredContent).toMatchObject({
    status: 'cancelled',
  });
  expect((await second.call('get_order_status', 'A-1002')).structuredContent).toMatchObject({
    status: 'placed',
  });
});

test('refuses requests from web pages', async () => {
  const { url } = await connect();
  const response = await fetch(url, { method: 'POST', headers: { origin: 'https://shop.example' } });
  expect(response.status).toBe(403);
});
