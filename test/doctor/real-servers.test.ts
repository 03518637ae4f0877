import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { createServer as createEverything } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { expect, test } from 'vitest';
import { createOAuthServer } from '@/examples/orders/oauth/server.mjs';
import { createOrdersServer } from '@/examples/orders/server.mjs';
import { listenOnLoopback } from '../support/loopback';
import { serveMcp } from '../support/mcp-servers';
import { openCallback } from '../support/oauth-server';
import { closedAfterTest, sharedInstance } from '../support/suite';
import { CARD, EMBEDDED, foundIn, RESULT, soundTool } from './patients';

const instance = sharedInstance();
const CALL = { name: 'get_order_status', arguments: { order_id: 'A-1001' } };

const examine = async (input: object) => (await instance.api.post('/doctor', input)).body;
const failuresIn = (report: any) => report.findings.filter(({ level }: any) => level === 'failure');
const statusesIn = (report: any, wanted: string) => [
  ...new Set(report.checks.filter(({ area }: any) => area === wanted).map(({ status }: any) => status)),
];

test('the bundled example gets no finding', async () => {
  const { toolId } = await instance.api.create('/tools/example', {});
  const report = await examine({ toolId, call: CALL });
  expect(report.findings).toEqual([]);
  expect([statusesIn(report, 'server_tools'), statusesIn(report, 'cards')]).toEqual([['passed'], ['passed']]);
});

test('the bundled example behind OAuth gets no finding, before a contact signs in or after', async () => {
  const { api } = instance;
  const { toolId, contactId } = await api.create('/tools/example', { mode: 'oauth' });
  const before = await examine({ toolId });
  expect([before.findings, statusesIn(before, 'oauth')]).toEqual([[], ['passed']]);

  const { url } = await api.create(`/tools/${toolId}/authorize`, { contactId });
  const decided = await fetch(url, {
    method: 'POST',
    redirect: 'manual',
    headers: { origin: new URL(url).origin },
    body: new URLSearchParams({ customer: 'a', decision: 'allow' }),
  });
  const { code } = (await openCallback(decided.headers.get('location')!)).body;
  await api.create(`/tools/${toolId}/authorize/confirm`, { contactId, code });
  const after = await examine({ toolId, contactId, call: CALL });
  // Only TLS is skipped.
  expect([after.findings, after.counts.skipped]).toEqual([[], 1]);
});

test.each([
  ['plain', createOrdersServer, CALL],
  ['behind OAuth', createOAuthServer, undefined],
])('a copy of the example, %s, gets only the warning for plain HTTP', async (_mode, create, call) => {
  const { origin } = closedAfterTest(await listenOnLoopback(create()));
  const report = await examine({ url: `${origin}/mcp`, call });
  expect([foundIn(report), report.counts.warnings]).toEqual([[], 1]);
});

test.each(['url', 'sseUrl'] as const)('server-everything gets no failure at its %s', async (key) => {
  const server = closedAfterTest(
    await serveMcp(() => {
      const everything = createEverything();
      closedAfterTest({ close: () => everything.cleanup() });
      return everything.server;
    }),
  );
  const report = await examine({ url: server[key], call: { name: 'echo', arguments: { message: 'Hello' } } });
  expect(failuresIn(report)).toEqual([]);
  expect(report.serverTools.length).toBeGreaterThan(10);
  expect(foundIn(report).filter((found) => /hidden|revision|result/.test(found))).toEqual([]);
});

test.each([
  ['basic-vanillajs', () => import('@modelcontextprotocol/server-basic-vanillajs')],
  ['basic-react', () => import('@modelcontextprotocol/server-basic-react')],
  ['budget-allocator', () => import('@modelcontextprotocol/server-budget-allocator')],
  ['customer-segmentation', () => import('@modelcontextprotocol/server-customer-segmentation')],
  ['scenario-modeler', () => import('@modelcontextprotocol/server-scenario-modeler')],
  ['cohort-heatmap', () => import('@modelcontextprotocol/server-cohort-heatmap')],
  ['debug', () => import('@modelcontextprotocol/server-debug')],
])('the card server %s gets no failure', async (_name, load) => {
  const { createServer } = await load();
  const { origin } = closedAfterTest(
    await listenOnLoopback(toNodeHandler(createMcpHandler(() => createServer() as any))),
  );
  const url = `${origin}/mcp`;
  const [{ name }] = (await examine({ url })).serverTools;
  const report = await examine({ url, call: { name } });
  expect(failuresIn(report)).toEqual([]);
  const passed = report.checks.filter(({ status }: any) => status === 'passed').map(({ id }: any) => id);
  expect(passed).toEqual(
    expect.arrayContaining(['call', 'card_resource', 'card_mime_type', 'card_origins', 'card_link']),
  );
});

test('a sound server that speaks only revision 2026-07-28 gets only the warning for plain HTTP', async () => {
  const { name, description, annotations, _meta } = soundTool() as any;
  function create() {
    const capabilities = { extensions: { 'io.modelcontextprotocol/ui': {} } };
    const server = new McpServer({ name: 'modern', version: '1' }, { capabilities });
    server.registerTool(name, { description, annotations, _meta }, () => RESULT as any);
    server.registerResource('card', CARD, {}, () => ({ contents: [EMBEDDED.resource] }));
    return server;
  }
  const { origin } = closedAfterTest(
    await listenOnLoopback(toNodeHandler(createMcpHandler(create, { legacy: 'reject' }))),
  );
  const report = await examine({ url: `${origin}/mcp`, call: { name } });
  expect(foundIn(report)).toEqual([]);
  expect(report.checks.find(({ id }: any) => id === 'revision').note).toBe('MCP 2026-07-28');
  expect(statusesIn(report, 'cards')).toEqual(['passed']);
});
