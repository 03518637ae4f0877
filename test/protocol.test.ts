import { text } from 'node:stream/consumers';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { createMcpHandler, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { McpSession, type SessionOptions } from '@/lib/mcp/session';
import { listenOnLoopback } from './support/loopback';
import { startMcpServer } from './support/mcp-servers';
import { addFixture, closedAfterTest, sharedInstance } from './support/suite';

const instance = sharedInstance();
const ASK = { name: 'ask', inputSchema: { type: 'object' as const } };
const FORM = {
  message: 'Which size?',
  requestedSchema: {
    type: 'object' as const,
    properties: { size: { type: 'string' as const }, count: { type: 'integer' as const, default: 1 } },
  },
};
const answerLarge: SessionOptions['onElicit'] = () => ({ action: 'accept', content: { size: 'large' } });
const textResult = (value: unknown) => ({
  content: [{ type: 'text' as const, text: JSON.stringify(value) }],
});
const withHeader = (name: string) => ({
  type: 'object',
  properties: { region: { type: 'string', 'x-mcp-header': name } },
});

async function open(url: string, onElicit?: SessionOptions['onElicit']) {
  const options = { url: new URL(url), headers: {}, timeoutMs: 20_000, onElicit };
  return closedAfterTest(await McpSession.open(instance.runtime.http, options));
}

/** A server of revision 2026-07-28 written by hand, for what the SDK would not send. */
async function handWritten(tools: object[]) {
  const called: unknown[] = [];
  const complete = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
  const results: Record<string, object> = {
    'server/discover': { ...complete, supportedVersions: ['2026-07-28'], capabilities: { tools: {} } },
    'tools/list': { ...complete, tools },
    'tools/call': textResult('no result type'),
  };
  const { origin } = closedAfterTest(
    await listenOnLoopback(async (request, response) => {
      const { id, method, params } = JSON.parse(await text(request));
      if (method === 'tools/call') called.push([params.name, request.headers['mcp-param-region']]);
      response.writeHead(200, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ jsonrpc: '2.0', id, result: results[method] }));
    }),
  );
  const { id } = await instance.api.create('/tools', {
    displayName: 'By hand',
    mcpUrl: origin,
    mcpAllowedTools: null,
  });
  return { path: `/tools/${id}`, called };
}

test("a session answers a server's form with its defaults, and offers that only if it can", async () => {
  const run = async (_args: unknown, { sendRequest }: any) =>
    textResult(await sendRequest({ method: 'elicitation/create', params: FORM }, ElicitResultSchema));
  const server = closedAfterTest(await startMcpServer([{ name: 'ask', run }]));
  const session = await open(server.url, answerLarge);
  await open(server.url);

  expect(await session.call(ASK, {}, {})).toEqual(
    textResult({ action: 'accept', content: { size: 'large', count: 1 } }),
  );
  expect(
    server.received('initialize').map(({ message }) => 'elicitation' in message.params.capabilities),
  ).toEqual([true, false]);
});

test('a call of several rounds returns the answer and the state, and fails with nobody to ask', async () => {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'rounds', version: '1' });
    server.registerTool('ask', { inputSchema: z.object({}) }, (_args, { mcpReq }) =>
      mcpReq.inputResponses
        ? textResult([mcpReq.requestState(), mcpReq.inputResponses['size']])
        : inputRequired({ inputRequests: { size: inputRequired.elicit(FORM) }, requestState: 'round 1' }),
    );
    return server;
  });
  const { origin } = closedAfterTest(await listenOnLoopback(toNodeHandler(handler)));

  expect(await (await open(origin, answerLarge)).call(ASK, {}, {})).toMatchObject(
    textResult(['round 1', { action: 'accept', content: { size: 'large', count: 1 } }]),
  );
  await expect((await open(origin)).call(ASK, {}, {})).rejects.toMatchObject({ name: 'McpFailure' });
});

test('a result that names no type is complete', async () => {
  const { path } = await handWritten([ASK]);
  const { result } = await instance.api.create(`${path}/call`, { name: 'ask', arguments: {} });
  expect(result).toMatchObject(textResult('no result type'));
});

test('a server tool with a faulty x-mcp-header is skipped alone, and says why', async () => {
  const { path, called } = await handWritten([
    { name: 'get_faulty', inputSchema: withHeader('My Region') },
    { name: 'get_sound', inputSchema: withHeader('Region') },
  ]);
  const { results } = (await instance.api.get(`${path}/server-tools`)).body;
  for (const { name } of results)
    await instance.api.post(`${path}/call`, { name, arguments: { region: 'eu' } });

  expect(results.find(({ name }: any) => name === 'get_faulty').skippedReason).toContain('x-mcp-header');
  expect(called).toEqual([['get_sound', 'eu']]);
});

test('before revision 2026-07-28 a faulty x-mcp-header means nothing', async () => {
  const { call } = await addFixture(instance, [{ name: 'get_one', inputSchema: withHeader('My Region') }]);
  expect((await call('get_one', { region: 'eu' })).status).toBe(200);
});

test('a reply stream that ends early is resumed after its last event, and the call is not sent again', async () => {
  const { server, call } = await addFixture(instance, [{ name: 'get_one' }]);
  server.intercept(({ message, headers }, response) => {
    const stream = (events: string) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events);
    if (message?.method === 'tools/call') return stream('id: first\nretry: 10\ndata: \n\n');
    if (headers['last-event-id'] !== 'first') return false;
    const { id } = server.received('tools/call')[0]!.message;
    return stream(`data: ${JSON.stringify({ jsonrpc: '2.0', id, result: textResult('resumed') })}\n\n`);
  });

  expect((await call('get_one')).body.result).toMatchObject(textResult('resumed'));
  expect(server.received('tools/call')).toHaveLength(1);
});
