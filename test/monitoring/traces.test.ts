import { createRequire } from 'node:module';
import { afterEach, expect, test, vi } from 'vitest';
import { addGateway } from '../gateway/world';
import { GENERATIONS } from '../support/asking-servers';
import { startInstance } from '../support/instance';
import { startServerOf } from '../support/modern-server';
import { ADMIN, restClient } from '../support/rest-client';
import { addFixture, closedAfterTest } from '../support/suite';
import { addAgent, MODEL_KEY, scrape, startCollector, type Span } from './world';

const TRACE = '4bf92f3577b34da6a3ce929d0e0e4736';
const CALLER = '00f067aa0ba902b7';
const traceparent = `00-${TRACE}-${CALLER}-01`;

afterEach(() => void vi.unstubAllEnvs());

async function start(environment: Record<string, string> = {}) {
  const collector = closedAfterTest(await startCollector());
  const instance = closedAfterTest(
    await startInstance({
      OTEL_EXPORTER_OTLP_ENDPOINT: `${collector.origin}/`,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      ...environment,
    }),
  );
  /** Stopping is what sends them. */
  const spans = () => instance.stop().then(collector.spans);
  return { instance, collector, spans };
}

const named = (spans: Span[], name: string) => spans.find((span) => span.name === name)!;

/** The names below a span, indented by their depth. */
const tree = (spans: Span[], parentId: string, indent = ''): string[] =>
  spans
    .filter(({ parentSpanId }) => parentSpanId === parentId)
    .flatMap(({ name, kind, spanId }) => [
      `${indent}${name} (${kind})`,
      ...tree(spans, spanId, `${indent}  `),
    ]);

// First, because the others load the SDK.
test.each<Record<string, string>>([
  { OTEL_EXPORTER_OTLP_ENDPOINT: ' ' },
  { OTEL_SDK_DISABLED: 'TRUE', OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' },
  { OTEL_TRACES_EXPORTER: 'none' },
])(
  'with %j the SDK is not loaded, and neither collector nor server hears of a trace',
  async (environment) => {
    const { instance, spans } = await start(environment);
    const { server, path } = await addFixture(instance, [{ name: 'get_order' }]);
    await restClient(instance.url, ADMIN.apiKey, { traceparent }).create(`${path}/call`, {
      name: 'get_order',
    });
    expect(JSON.stringify(server.requests)).not.toContain('traceparent');
    expect(await spans()).toEqual([]);
    const loaded = Object.keys(createRequire(import.meta.url).cache);
    expect(loaded.some((file) => file.includes('prom-client'))).toBe(true);
    expect(loaded.filter((file) => /@opentelemetry.(?!api)/.test(file))).toEqual([]);
  },
);

test.each([
  ['OTEL_EXPORTER_OTLP_PROTOCOL', 'grpc'],
  ['OTEL_EXPORTER_OTLP_ENDPOINT', 'collector:4318'],
  ['OTEL_TRACES_EXPORTER', 'zipkin'],
])('%s=%s stops the start, and is named', async (name, value) => {
  await expect(start({ [name]: value })).rejects.toThrow(`${name} must be`);
});

test.each(GENERATIONS)(
  "a client's trace goes through the gateway into a server of %s",
  async (generation) => {
    const { instance, spans: stop } = await start();
    let seen: any;
    const server = closedAfterTest(
      await startServerOf(generation, [
        { name: 'get_order', run: (_args, { _meta }) => ((seen = _meta), 'Sent') },
      ]),
    );
    const tool = await instance.api.create('/tools', { displayName: 'Shop', mcpUrl: server.url });
    const gateway = await addGateway(instance, [tool.id]);
    const [name] = await gateway.names();
    const _meta = { traceparent, tracestate: 'vendor=ada', baggage: 'user=ada' };
    await gateway.rpc('tools/call', { name, _meta });
    const [execution] = (await instance.api.get('/executions')).body.results;

    const spans = await stop();
    expect(tree(spans, CALLER)).toEqual([`tools/call ${name} (server)`, '  tools/call get_order (client)']);
    const received = spans.find(({ parentSpanId }) => parentSpanId === CALLER)!;
    const sent = spans.find(({ kind }) => kind === 'client')!;
    expect(spans.find(({ spanId }) => spanId === received.links[0]!.spanId)!.name).toBe('POST /mcp/*');
    expect(seen).toEqual({ traceparent: `00-${TRACE}-${sent.spanId}-01`, progressToken: expect.anything() });
    expect(sent).toMatchObject({
      hasFailed: false,
      resource: { 'service.name': 'patchbay' },
      attributes: {
        'mcp.method.name': 'tools/call',
        'gen_ai.operation.name': 'execute_tool',
        'gen_ai.tool.name': 'get_order',
        'server.address': '127.0.0.1',
        'server.port': Number(new URL(server.url).port),
        'patchbay.execution.id': execution.id,
        'patchbay.call.source': 'gateway',
      },
    });
  },
);

test('a reply is one trace, of its request, its model steps and its calls', async () => {
  const { instance, spans: stop } = await start();
  const { tool } = await addFixture(instance, [{ name: 'get_order_status' }]);
  const { agent } = await addAgent(instance, tool.id, 'google');
  const { conversationId } = await restClient(instance.url, ADMIN.apiKey, { traceparent }).create(
    `/agents/${agent.id}/completions`,
    { message: { content: 'Where is A-1?' } },
  );

  const spans = await stop();
  expect(tree(spans, CALLER)).toEqual([
    'POST /api/v1/agents/{id}/completions (server)',
    '  invoke_agent helper (internal)',
    '    chat stand-in (client)',
    '    tools/call get_order_status (client)',
    '    chat stand-in (client)',
  ]);
  expect(named(spans, 'invoke_agent helper').attributes).toMatchObject({
    'gen_ai.agent.id': agent.id,
    'gen_ai.conversation.id': conversationId,
    'patchbay.reply.status': 'done',
  });
  expect(named(spans, 'chat stand-in').attributes).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'gcp.gemini',
    'gen_ai.request.model': 'stand-in',
    'gen_ai.response.finish_reasons': ['tool-calls'],
    'gen_ai.usage.input_tokens': 1,
    'gen_ai.usage.output_tokens': 1,
  });
});

test('calls that run side by side in one session each stay in their own trace', async () => {
  const { instance } = await start();
  const { tool } = await addFixture(instance, [
    { name: 'get_order', run: (_args, { _meta }) => _meta.traceparent },
  ]);
  const gateway = await addGateway(instance, [tool.id]);
  const [name] = await gateway.names();
  const traces = Array.from({ length: 30 }, (_, index) => String(index + 1).padStart(32, '0'));
  const answers = await Promise.all(
    traces.map((trace) => gateway.as({ traceparent: `00-${trace}-${CALLER}-01` }).call(name)),
  );
  expect(answers.map(({ result }) => result.content[0].text.split('-')[1])).toEqual(traces);
});

test('a parent that is malformed starts a new trace, and one that is not sampled is only passed on', async () => {
  const { instance, spans: stop } = await start();
  const { tool } = await addFixture(instance, [
    { name: 'get_order', run: (_args, { _meta }) => _meta.traceparent },
  ]);
  const gateway = await addGateway(instance, [tool.id]);
  const [name] = await gateway.names();
  const passedOn = async (_meta: unknown) =>
    (await gateway.rpc('tools/call', { name, _meta })).body.result.content[0].text;
  for (const given of ['', 'nonsense', 7, {}, [], [7], `00-${'0'.repeat(32)}-${CALLER}-01`])
    expect(await passedOn({ traceparent: given })).toMatch(/^00-(?!0{32})\w{32}-\w{16}-01$/);
  expect(await passedOn({ traceparent: `00-${TRACE}-${CALLER}-00` })).toMatch(`00-${TRACE}-`);
  expect((await stop()).filter(({ traceId }) => traceId === TRACE)).toEqual([]);
});

test('failures are marked by their kind, and no span or log line holds what was said or sent', async () => {
  const { instance, collector, spans: stop } = await start({ PATCHBAY_LOG_LEVEL: 'debug' });
  const { server, tool, path, call } = await addFixture(instance, [
    { name: 'get_order', run: () => 'private-result' },
    { name: 'get_error', run: () => ({ isError: true, content: [{ type: 'text', text: 'private-error' }] }) },
    { name: 'get_crash', run: () => Promise.reject(new Error('private-crash')) },
  ]);
  const moved = {
    mcpUrl: `${server.url}/private-path?key=private-key`,
    rawMcpHeader: { 'X-Key': 'private-header' },
  };
  expect((await instance.api.patch(path, moved)).status).toBe(200);
  for (const name of ['get_order', 'get_error', 'get_crash', 'get_nothing'])
    await call(name, { id: 'private-id' });
  const { model, ask } = await addAgent(instance, tool.id);
  model.script({ failure: { status: 401, message: `${MODEL_KEY} is wrong` } });
  await ask('private-question');
  const gateway = await addGateway(instance, [tool.id]);
  await gateway.rpc('private-method');
  for (const address of [
    '/files/private-link',
    '/oauth/mcp/callback?code=private-code',
    '/setup?token=private-token',
  ])
    await (await fetch(instance.url + address, { headers: { cookie: 'a=private-cookie' } })).text();

  const spans = await stop();
  const failed = spans.filter(({ hasFailed }) => hasFailed);
  expect(Object.fromEntries(failed.map(({ name, attributes }) => [name, attributes['error.type']]))).toEqual({
    'tools/call get_error': 'tool_error',
    'tools/call get_crash': 'UPSTREAM_FAILED',
    'tools/call get_nothing': 'TOOL_NOT_ALLOWED',
    'POST /api/v1/tools/{id}/call': '502',
    'chat stand-in': 'MODEL_FAILED',
    'invoke_agent helper': 'MODEL_FAILED',
    'POST /api/v1/agents/{id}/completions': '502',
    _OTHER: '-32601',
  });
  const everything = [...collector.requests.map(({ body }) => body), ...instance.logLines].join();
  for (const secret of ['private-', MODEL_KEY, ADMIN.apiKey, ADMIN.email, gateway.key])
    expect(everything).not.toContain(secret);
  const logged = instance.logLines
    .map((line) => JSON.parse(line))
    .find(({ msg }) => msg === 'a model failed');
  expect(logged.trace_id).toBe(named(spans, 'invoke_agent helper').traceId);
});

test("the SDK's own settings hold, and protobuf is the default", async () => {
  vi.stubEnv('OTEL_SERVICE_NAME', 'support-desk');
  vi.stubEnv('OTEL_EXPORTER_OTLP_HEADERS', 'x-team=support');
  const { instance, collector } = await start({ OTEL_EXPORTER_OTLP_PROTOCOL: '' });
  await restClient(instance.url, ADMIN.apiKey, { traceparent }).get('/tools');
  await instance.stop();
  const [{ path, headers, body }] = collector.requests as [(typeof collector.requests)[number]];
  expect([path, headers['content-type'], headers['x-team']]).toEqual([
    '/v1/traces',
    'application/x-protobuf',
    'support',
  ]);
  expect([body.includes(Buffer.from(TRACE, 'hex')), body.includes('support-desk')]).toEqual([true, true]);
});

test('a collector that fails holds up nothing, and is reported once', async () => {
  vi.stubEnv('OTEL_BSP_SCHEDULE_DELAY', '1');
  const { instance, collector } = await start();
  const told = () =>
    instance.logLines.map((line) => JSON.parse(line).msg).filter((text) => text.startsWith('Traces'));
  collector.answer.status = 401;
  for (const count of [1, 2]) {
    expect((await instance.api.get('/tools')).status).toBe(200);
    await expect
      .poll(async () => (await scrape(instance))['patchbay_trace_spans_total{outcome="failed"}'], {
        timeout: 10_000,
      })
      .toBe(count);
  }
  collector.answer.status = 200;
  await instance.api.get('/tools');
  await instance.stop();
  expect(told()).toEqual(['Traces cannot be exported', 'Traces are exported again']);
});
