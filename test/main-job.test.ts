import { createServer as createEverything } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { expect, test } from 'vitest';
import { deleteUnusedCards } from '@/lib/chat/store/card-documents';
import { startInstance } from './support/instance';
import { serveMcp } from './support/mcp-servers';
import { startModelStandIn } from './support/model-stand-in';
import { eventsIn } from './support/rest-client';
import { closedAfterTest } from './support/suite';

async function instanceWithModel() {
  const { api } = closedAfterTest(await startInstance());
  const standIn = closedAfterTest(await startModelStandIn());
  const settings = {
    provider: 'openai_compatible',
    model: 'stand-in',
    contextWindow: 32_000,
    baseUrl: standIn.url,
  };
  return { api, standIn, model: await api.create('/models', { name: 'Stand-in', ...settings }) };
}

test('over REST alone: add the example, ask about an order, use its card and find the calls', async () => {
  const { api } = await instanceWithModel();
  const { toolId, agentId } = await api.create('/tools/example');
  expect(await api.create('/tools/example')).toEqual({ toolId, agentId, contactId: null });

  expect((await api.get(`/tools/${toolId}/server-tools`)).body.results).toMatchObject([
    { name: 'get_order_status', modelName: 'orders__get_order_status', enabled: true, hasCard: true },
    { name: 'cancel_order', enabled: false, destructive: true },
  ]);
  const cancel = await api.post(`/tools/${toolId}/call`, {
    name: 'cancel_order',
    arguments: { order_id: 'A-1001' },
  });
  expect([cancel.status, cancel.body.code]).toEqual([403, 'TOOL_NOT_ALLOWED']);

  const reply = await api.create(`/agents/${agentId}/completions`, {
    message: { content: 'Where is A-1001?' },
  });
  expect(reply).toMatchObject({
    done: true,
    content: expect.stringMatching(/^Here is what I found: .*A-1001/),
  });

  const { messages } = (await api.get(`/conversations/${reply.conversationId}`)).body;
  const call = messages[1].parts.find((part: any) => part.type === 'call');
  const card = `/conversations/${reply.conversationId}/cards/${call.id}`;
  expect((await api.get(card)).body.html).toContain('Refresh');
  const refreshed = await api.create(`${card}/call`, {
    name: 'get_order_status',
    arguments: { order_id: 'A-1001' },
  });
  expect(refreshed.result.content[0].text).toContain('A-1001');

  expect((await api.get(`/executions?toolId=${toolId}`)).body.results).toMatchObject([
    { serverToolName: 'get_order_status', source: 'card', status: 'ok', agentId },
    {
      serverToolName: 'get_order_status',
      source: 'agent',
      status: 'ok',
      input: { order_id: 'A-1001' },
      conversationId: reply.conversationId,
    },
    { serverToolName: 'cancel_order', source: 'api', status: 'refused', category: 'write' },
  ]);
});

test('the example works with no internal network allowed, and opens no other address', async () => {
  const { api, url } = closedAfterTest(await startInstance({ PATCHBAY_INTERNAL_CIDRS: '' }));
  const { toolId } = await api.create('/tools/example');
  const answer = await api.create(`/tools/${toolId}/call`, {
    name: 'get_order_status',
    arguments: { order_id: 'A-1002' },
  });
  expect(answer.modelText).toContain('A-1002');
  for (const mcpUrl of [`${url}/mcp`, `http://orders.patchbay.internal:${new URL(url).port}/mcp`]) {
    expect((await api.post('/tools', { displayName: 'Inside', mcpUrl })).body.code).toBe('URL_NOT_ALLOWED');
  }
});

test.each([
  ['streamable_http', 'url'],
  ['sse', 'sseUrl'],
] as const)('the same job against server-everything over %s', async (transport, urlKey) => {
  const { api, standIn, model } = await instanceWithModel();
  const everything = closedAfterTest(await serveMcp(() => createEverything().server));

  const tool = await api.create('/tools', {
    displayName: 'Everything',
    name: 'everything',
    mcpUrl: everything[urlKey],
  });
  expect(tool).toMatchObject({
    transport,
    status: 'connected',
    mcpAllowedTools: expect.arrayContaining(['echo', 'get-sum']),
  });
  const listed = (await api.get(`/tools/${tool.id}/server-tools`)).body.results;
  expect(listed.filter((each: any) => each.skippedReason)).toEqual([]);

  const picked = ['get-sum', 'get-structured-content', 'get-tiny-image'];
  await api.patch(`/tools/${tool.id}`, { mcpAllowedTools: picked });
  expect(
    (await api.post(`/tools/${tool.id}/call`, { name: 'echo', arguments: { message: 'hi' } })).status,
  ).toBe(403);
  const weather = await api.create(`/tools/${tool.id}/call`, {
    name: 'get-structured-content',
    arguments: { location: 'Chicago' },
  });
  expect(weather.result.structuredContent).toHaveProperty('temperature');
  const image = await api.create(`/tools/${tool.id}/call`, { name: 'get-tiny-image' });
  expect(image.modelText).not.toContain(
    image.result.content.find((block: any) => block.type === 'image').data,
  );

  const agent = await api.create('/agents', {
    name: 'Adder',
    slug: 'adder',
    modelId: model.id,
    tools: [{ toolId: tool.id }],
  });
  standIn.script({ calls: [{ name: 'everything__get_sum', arguments: { a: 19, b: 23 } }] });
  const stream = await api.post(`/agents/${agent.id}/completions`, {
    message: { content: 'Add them.' },
    isStreaming: true,
  });
  const events = eventsIn(stream.text);
  expect(events.map(({ content }) => content).join('')).toBe(
    'Here is what I found: The sum of 19 and 23 is 42.',
  );
  expect(events.at(-1).done).toBe(true);
  expect(standIn.requests[0]!.tools).toHaveLength(picked.length);

  expect((await api.get(`/executions?agentId=${agent.id}`)).body.results).toMatchObject([
    { serverToolName: 'get-sum', status: 'ok', input: { a: 19, b: 23 } },
  ]);
});

test("a card's HTML is stored once, and goes after the last conversation that showed it", async () => {
  const { api, runtime } = closedAfterTest(await startInstance());
  const { toolId, agentId } = await api.create('/tools/example');
  const paths = [];
  for (const order_id of ['A-1001', 'A-1002']) {
    paths.push(`/conversations/${(await api.create('/conversations', { agentId })).id}`);
    await api.create(`${paths.at(-1)}/commands`, {
      toolId,
      name: 'get_order_status',
      arguments: { order_id },
    });
  }
  const counts = [];
  for (const path of paths) {
    await api.delete(path);
    await deleteUnusedCards(runtime.db, Date.now() + 3_600_000);
    counts.push(await runtime.db.cardDocument.count());
  }
  expect(counts).toEqual([1, 0]);
});

test('a long integer stays exact in an event stream', async () => {
  const { api } = closedAfterTest(await startInstance());
  const { toolId, agentId } = await api.create('/tools/example');
  const { id } = await api.create('/conversations', { agentId });
  const body = `{"toolId":"${toolId}","name":"get_order_status","arguments":{"order_id":9123456789012345677}}`;
  expect((await api.post(`/conversations/${id}/commands`, body)).text).toContain(
    '{"order_id":9123456789012345677}',
  );
});
