import { expect, test } from 'vitest';
import { addGateway } from '../gateway/world';
import { addProtected } from '../oauth/world';
import { startInstance } from '../support/instance';
import { reply } from '../support/oauth-authority';
import { ADMIN, restClient } from '../support/rest-client';
import { addFixture, closedAfterTest, gate } from '../support/suite';
import { addAgent, scrape } from './world';

const TOKEN = 'scraper-token-0123456789abcdefghijklmn';
const start = async () => closedAfterTest(await startInstance({ PATCHBAY_METRICS_TOKEN: ` ${TOKEN}\n` }));

test("metrics take their own token or the operator's key, and that token opens nothing else", async () => {
  const instance = await start();
  const { key: gatewayKey, url: gatewayUrl } = await addGateway(instance, []);
  const other = await instance.addOrganization();
  const { key: ownerKey } = await other.api.create('/api-keys', { name: 'Theirs', role: 'owner' });
  const get = (key?: string, url = `${instance.url}/metrics`) =>
    fetch(url, { headers: key ? { authorization: `Bearer ${key}` } : {} });

  const keys = [TOKEN, ADMIN.apiKey, ownerKey, gatewayKey, `${TOKEN}x`, undefined];
  const answers = await Promise.all(keys.map((key) => get(key)));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 403, 403, 401, 401]);
  expect(answers[0]!.headers.get('content-type')).toBe('text/plain; version=0.0.4; charset=utf-8');
  expect(await answers[5]!.text()).toContain('PATCHBAY_METRICS_TOKEN');
  expect((await restClient(instance.url, TOKEN).get('/tools')).status).toBe(401);
  expect((await get(TOKEN, gatewayUrl)).status).toBe(401);
});

test('with no token set, an empty one is no key', async () => {
  const { url } = closedAfterTest(await startInstance({ PATCHBAY_METRICS_TOKEN: ' ' }));
  expect((await fetch(`${url}/metrics`, { headers: { authorization: 'Bearer ' } })).status).toBe(401);
});

test('calls are counted once each, by status and source', async () => {
  const instance = await start();
  const [arrival, release] = [gate(), gate()];
  const { tool, server, call } = await addFixture(instance, [
    { name: 'get_order' },
    { name: 'create_order', run: () => (arrival.open(), release.opened.then(() => 'Made')) },
    { name: 'get_error', run: () => ({ isError: true, content: [] }) },
  ]);
  const gateway = await addGateway(instance, [tool.id]);
  await gateway.call((await gateway.names()).find((name) => name.endsWith('get_order')));
  await call('get_error');
  await call('no_such_tool');
  server.intercept((_seen, response) => (server.intercept(undefined), response.writeHead(408).end()));
  await call('get_order');

  const write = call('create_order');
  await arrival.opened;
  expect(await scrape(instance)).toMatchObject({
    patchbay_calls_running: 1,
    'patchbay_calls_total{status="ok",source="api"}': 1,
  });
  release.open();
  await write;

  const samples = await scrape(instance, TOKEN);
  expect(samples).toMatchObject({
    'patchbay_calls_total{status="ok",source="gateway"}': 1,
    'patchbay_calls_total{status="ok",source="api"}': 2,
    'patchbay_calls_total{status="tool_error",source="api"}': 1,
    'patchbay_calls_total{status="refused",source="api"}': 1,
    'patchbay_calls_total{status="unknown",source="api"}': 0,
    'patchbay_call_duration_seconds_count{source="api"}': 4,
    patchbay_call_retries_total: 1,
    patchbay_calls_running: 0,
    patchbay_log_commit_duration_seconds_count: 6,
    patchbay_log_commit_failures_total: 0,
    'patchbay_http_requests_total{route="/mcp/*",code="200"}': 2,
    'patchbay_http_requests_total{route="/api/v1/*",code="403"}': 1,
    'patchbay_http_request_duration_seconds_count{route="/mcp/*"}': 2,
  });
  // The retry waited for a second.
  expect(samples['patchbay_call_duration_seconds_sum{source="api"}']).toBeGreaterThanOrEqual(0.9);
  expect(samples.patchbay_mcp_sessions).toBe(server.sessions.size);
  expect(samples.process_resident_memory_bytes).toBeGreaterThan(0);
});

test('a commit that fails is counted, and its call is not', async () => {
  const instance = await start();
  const { call } = await addFixture(instance, [{ name: 'get_order' }]);
  await instance.runtime.db.$executeRawUnsafe('ALTER TABLE "Execution" RENAME TO "Away"');
  expect((await call('get_order')).status).toBeGreaterThanOrEqual(500);
  const samples = await scrape(instance);
  expect(samples.patchbay_log_commit_failures_total).toBeGreaterThanOrEqual(1);
  expect(samples['patchbay_calls_total{status="ok",source="api"}']).toBe(0);
});

test.each(['openai', 'anthropic', 'google'])(
  'replies, requests and tokens of %s are counted',
  async (provider) => {
    const instance = await start();
    const { tool } = await addFixture(instance, [{ name: 'get_order_status' }]);
    const { model, ask } = await addAgent(instance, tool.id, provider);
    await ask('Where is A-1?');
    model.script({ failure: { status: 400, message: 'No.' } });
    await ask('And now?');
    expect(await scrape(instance)).toMatchObject({
      'patchbay_replies_total{status="done"}': 1,
      'patchbay_replies_total{status="failed"}': 1,
      patchbay_replies_running: 0,
      'patchbay_calls_total{status="ok",source="agent"}': 1,
      [`patchbay_model_requests_total{provider="${provider}",outcome="ok"}`]: 2,
      [`patchbay_model_requests_total{provider="${provider}",outcome="failed"}`]: 1,
      [`patchbay_model_request_duration_seconds_count{provider="${provider}"}`]: 3,
      [`patchbay_model_tokens_total{provider="${provider}",type="input"}`]: 2,
      [`patchbay_model_tokens_total{provider="${provider}",type="output"}`]: 2,
    });
  },
);

test('refreshes of OAuth tokens are counted by their outcome', async () => {
  const instance = await start();
  const world = await addProtected(instance);
  await world.connectAs();
  world.expireTokens();
  expect(await world.whoami()).toBe('ada');
  for (const [status, error] of [
    [503, 'temporarily_unavailable'],
    [400, 'invalid_grant'],
  ] as const) {
    world.expireTokens();
    world.authority.settings.intercept = (_seen, response) => (reply(response, status, { error }), true);
    await world.whoami();
  }
  expect(await scrape(instance)).toMatchObject({
    'patchbay_oauth_refreshes_total{outcome="ok"}': 1,
    'patchbay_oauth_refreshes_total{outcome="failed"}': 1,
    'patchbay_oauth_refreshes_total{outcome="refused"}': 1,
  });
});

test('nothing that a caller names becomes a series', async () => {
  const instance = await start();
  async function visit(word: string) {
    const { call } = await addFixture(instance, [{ name: `get_${word}` }], { displayName: word });
    await call(`get_${word}`, { word });
    for (const path of ['', '/files', '/mcp', '/api/v1', '/widget'])
      await (await fetch(`${instance.url}${path}/${word}?code=${word}`)).text();
    await scrape(instance);
    return Object.keys(await scrape(instance)).filter((series) => series.startsWith('patchbay_'));
  }
  const series = await visit('alpha');
  expect(await visit('omega')).toEqual(series);
  expect(series.join()).not.toMatch(/alpha|org_|tool_(?!error)/);
});
