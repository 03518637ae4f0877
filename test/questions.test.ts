import { toNodeHandler } from '@modelcontextprotocol/node';
import { ElicitResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { createMcpHandler, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { expect, test } from 'vitest';
import { z } from 'zod';
import type { AskingCall, Caller } from '@/lib/calls/types';
import { listenOnLoopback } from './support/loopback';
import { addFixture, closedAfterTest, gate, sharedInstance } from './support/suite';

const instance = sharedInstance();
const FORM = {
  message: 'Which size?',
  requestedSchema: {
    type: 'object' as const,
    properties: { size: { type: 'string' as const }, count: { type: 'integer' as const, default: 1 } },
  },
};
const textResult = (value: unknown) => ({
  content: [{ type: 'text' as const, text: JSON.stringify(value) }],
});
const LARGE = { action: 'accept', content: { size: 'large' } } as const;
const FILLED = { action: 'accept', content: { count: 1, size: 'large' } };
const ask = async (_args: unknown, { sendRequest }: any) =>
  textResult(await sendRequest({ method: 'elicitation/create', params: FORM }, ElicitResultSchema));
const answerIn = (step: any) => JSON.parse(step.result.content[0].text);

async function conversing(toolId: string, caller: Partial<Caller> = {}) {
  const { runtime, api } = instance;
  const target = await runtime.targets.require((await api.get('/organization')).body.id, toolId);
  const requestFor = (name: string) =>
    ({ target, caller: { actorId: 'test', source: 'api', ...caller }, name, arguments: {} }) as const;
  return {
    start: (name: string) => runtime.calls.converse(requestFor(name)) as Promise<AskingCall>,
    answer: (name: string, { state, questions }: AskingCall) =>
      runtime.calls.converse({
        ...requestFor(name),
        resume: { state, answers: { [Object.keys(questions)[0]!]: LARGE } },
      }),
  };
}

test.each(['url', 'sseUrl'] as const)(
  'over %s an older server’s call is held past its timeout, and runs once',
  async (url) => {
    const { tool, server, executions } = await addFixture(
      instance,
      [{ name: 'ask', run: ask }],
      { timeoutSeconds: 1 },
      url,
    );
    const { start, answer } = await conversing(tool.id);
    const asking = await start('ask');
    expect(Object.values(asking.questions)).toEqual([{ mode: 'form', ...FORM }]);
    expect(await executions()).toMatchObject([{ status: 'unknown' }]);
    await new Promise((resolve) => setTimeout(resolve, 1300));

    expect(answerIn(await answer('ask', asking))).toEqual(FILLED);
    expect(await answer('ask', asking)).toMatchObject({ status: 'unknown' });
    expect(server.received('tools/call')).toHaveLength(1);
    expect(await executions()).toMatchObject([{ status: 'ok', id: asking.executionId }]);
  },
);

test('a dismissed call is cancelled at the server', async () => {
  const { tool, server, executions } = await addFixture(instance, [{ name: 'ask', run: ask }]);
  instance.runtime.calls.dismiss((await (await conversing(tool.id)).start('ask')).state);
  await expect.poll(() => server.received('notifications/cancelled').length).toBe(1);
  await expect
    .poll(executions)
    .toMatchObject([{ status: 'unknown', error: expect.stringContaining('cancelled') }]);
});

test('a direct call answers a question with cancel', async () => {
  const { call } = await addFixture(instance, [{ name: 'ask', run: ask }]);
  expect(answerIn((await call('ask')).body)).toEqual({ action: 'cancel' });
});

test('a question on a shared stream goes to the call that asked, and never to another caller', async () => {
  const { open, opened } = gate();
  const later = gate();
  const tools = [
    { name: 'ask', run: ask },
    { name: 'get_slow', run: () => opened.then(() => textResult('slow')) },
    { name: 'get_later', run: () => later.opened.then(() => textResult('later')) },
  ];
  const { tool, server } = await addFixture(instance, tools, {}, 'sseUrl');
  const { start, answer } = await conversing(tool.id, { conversationId: 'one' });
  const slow = start('get_slow');
  const asking = start('ask');
  await expect.poll(() => server.received('tools/call').length).toBe(2);
  open();
  expect((await slow).status).toBe('ok');
  expect(answerIn(await answer('ask', await asking))).toEqual(FILLED);

  const anyone = await conversing(tool.id);
  const other = anyone.start('get_later');
  await expect.poll(() => server.received('tools/call').length).toBe(3);
  expect(answerIn(await anyone.start('ask'))).toEqual({ action: 'cancel' });
  later.open();
  expect((await other).status).toBe('ok');
});

test('a newer server’s call ends with its question, and is sent again with the answer and the state', async () => {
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
  const tool = await instance.api.create('/tools', { displayName: 'Rounds', mcpUrl: origin });
  const { start, answer } = await conversing(tool.id);

  expect(answerIn(await answer('ask', await start('ask')))).toEqual(['round 1', FILLED]);
  const { results } = (await instance.api.get(`/executions?toolId=${tool.id}`)).body;
  expect(results).toMatchObject([{ status: 'ok' }, { status: 'input_required' }]);
  const direct = await instance.api.create(`/tools/${tool.id}/call`, { name: 'ask', arguments: {} });
  expect(answerIn(direct)).toEqual(['round 1', { action: 'cancel' }]);
});
