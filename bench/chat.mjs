// Replies, with a model that answers at once.
import assert from 'node:assert/strict';
import { medianMs, percentile } from './support/measure.mjs';
import { startPatchbay } from './support/processes.mjs';
import { heading, row } from './support/report.mjs';
import { addAgent, addTool } from './support/setup.mjs';

/** @param {import('./support/setup.mjs').Upstream} upstream */
export async function run(upstream) {
  heading('Chat');
  const patchbay = await startPatchbay();
  const { api } = patchbay;
  const model = {
    name: 'Bench',
    provider: 'openai_compatible',
    model: 'bench',
    contextWindow: 128_000,
    baseUrl: `${upstream.url}/v1`,
  };
  const modelId = (await api('/models', model)).id;

  /** @type {(agent: {id: string}, conversation?: string) => Promise<string>} */
  async function reply(agent, conversation) {
    const answer = await api(`/agents/${agent.id}/completions`, {
      message: { content: 'Go.' },
      conversation,
    });
    assert.deepEqual([answer.content, answer.notices], ['Done.', []]);
    return answer.conversationId;
  }
  /** @param {{id: string}} agent */
  async function msToModel(agent) {
    const start = performance.timeOrigin + performance.now();
    await reply(agent);
    return (await upstream.stats()).modelAskedAt - start;
  }
  /** @param {number} count */
  async function distantAgent(count) {
    const url = `${upstream.url}/mcp?tools=5&delay=100`;
    const tools = await Promise.all(
      Array.from({ length: count }, (_, index) => addTool(patchbay, url, { name: `s${index}` })),
    );
    return addAgent(patchbay, tools, { modelId });
  }

  const near = await addAgent(patchbay, [await addTool(patchbay, `${upstream.url}/mcp`)], { modelId });
  const firstReply = await medianMs(() => reply(near), 101);
  /** @type {[number[], number[], number[]]} */
  const [one, twenty, warm] = [[], [], []];
  for (let round = 0; round < 3; round++) {
    one.push(await msToModel(await distantAgent(1)));
    const agent = await distantAgent(20);
    twenty.push(await msToModel(agent));
    for (let turn = 0; turn < 15; turn++) warm.push(await msToModel(agent));
  }
  row(
    'From a message to the model’s request, 20 servers 100 ms away, cold',
    percentile(twenty),
    'one server',
    percentile(one),
    'ms',
    { atMost: 1.25 },
  );
  row('The same, warm', percentile(warm), 'the target', 30, 'ms', { atMost: 1 });

  const large = await addAgent(patchbay, [await addTool(patchbay, `${upstream.url}/mcp?tools=5000`)], {
    modelId,
  });
  row(
    'A reply with 5,000 server tools to search',
    await medianMs(() => reply(large), 11),
    'a reply with one call',
    firstReply,
    'ms',
  );
  const conversation = await reply(near);
  for (let turn = 0; turn < 100; turn++) await reply(near, conversation);
  row(
    'A reply with one call, after 100 turns',
    await medianMs(() => reply(near, conversation), 11),
    'the first turn',
    firstReply,
    'ms',
  );
  await patchbay.stop();
}
