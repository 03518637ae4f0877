// Times each interface against a baseline from the same run. docs/speed.md explains the rows.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import {
  medianMs,
  perSecond,
  scratchDirectory,
  send,
  signIn,
  startPatchbay,
  startUpstream,
} from './harness.mjs';

const LARGE_CATALOG = 5000;
const CONTACTS = 5000;
const LOAD_CALLS = Number(process.argv[2] ?? 100_000);

/** @type {(name: string, measured: number, baselineName: string, baseline: number, unit?: string) => void} */
function report(name, measured, baselineName, baseline, unit = 'ms') {
  const shown = (/** @type {number} */ value) => `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
  console.log(
    `| ${name} | ${shown(measured)} | ${baselineName} | ${shown(baseline)} | ${(measured / baseline).toFixed(2)} |`,
  );
}

const upstream = await startUpstream();
const dataDirectory = scratchDirectory();
const { url, api, stop } = await startPatchbay(dataDirectory);
const cookie = await signIn(url);

const model = await api('/models', {
  name: 'Bench',
  provider: 'openai_compatible',
  model: 'bench',
  contextWindow: 128_000,
  baseUrl: `${upstream}/v1`,
});
const addTool = (/** @type {number} */ size) =>
  api('/tools', { displayName: `${size} server tools`, mcpUrl: `${upstream}/mcp/${size}` });
const addAgent = (/** @type {{id: string}} */ tool) =>
  api('/agents', { name: 'Bench', slug: tool.id, modelId: model.id, tools: [{ toolId: tool.id }] });
const small = await addTool(20);
const smallAgent = await addAgent(small);

/** @param {string} text */
function callsWith(text) {
  const params = { name: 'get_echo', arguments: { text } };
  const direct = async () =>
    JSON.parse(await send(`${upstream}/mcp/20`, { jsonrpc: '2.0', id: 1, method: 'tools/call', params }));
  /** @param {() => Promise<any>} call */
  const checked = (call) => async () => assert.equal((await call()).result.content[0].text, text);
  return { direct: checked(direct), through: checked(() => api(`/tools/${small.id}/call`, params)) };
}

const PAGES = [
  '/',
  '/tools',
  '/agents',
  '/contacts',
  '/playground',
  '/executions',
  '/executions?search=nothing',
  '/executions?sort=durationMs',
];
async function timePages() {
  const times = [];
  for (const page of PAGES) times.push(await medianMs(() => send(url + page, undefined, { cookie }), 21));
  return times;
}
const whenEmpty = await timePages();

console.log('| What | Measured | Against | Baseline | Ratio |\n|---|--:|---|--:|--:|');
const short = callsWith('hello');
await perSecond(short.direct, 5000);
const directRate = await perSecond(short.direct, 20_000);
report(
  'REST calls, 32 clients',
  await perSecond(short.through, LOAD_CALLS),
  'the server alone',
  directRate,
  '/s',
);
report(
  'One REST call',
  await medianMs(short.through, 501),
  'the server alone',
  await medianMs(short.direct, 501),
);
const long = callsWith('lorem "ipsum" 雪\n'.repeat(40_000));
report(
  'One REST call of 840 KB',
  await medianMs(long.through, 21),
  'the server alone',
  await medianMs(long.direct, 21),
);

const personal = await api('/tools', {
  displayName: 'Personal',
  mcpUrl: `${upstream}/mcp/20`,
  authSubject: 'contact',
});
/** @type {string[]} */
const contactIds = [];
await perSecond(async () => {
  const sourceId = randomUUID();
  const mcpCredentials = [{ toolId: personal.id, headers: { Authorization: `Bearer ${sourceId}` } }];
  contactIds.push((await api('/setup-contact-credentials', { sourceId, mcpCredentials })).contactId);
}, CONTACTS);
/** @param {number} count */
function ratePerContacts(count) {
  let turn = 0;
  const call = { name: 'get_echo', arguments: { text: 'hello' } };
  return perSecond(
    () => api(`/tools/${personal.id}/call`, { ...call, contactId: contactIds[turn++ % count] }),
    10_000,
  );
}
const asOneContact = await ratePerContacts(1);
for (const count of [200, CONTACTS])
  report(
    `REST calls as ${count} contacts in turn`,
    await ratePerContacts(count),
    'one contact',
    asOneContact,
    '/s',
  );

const large = await addTool(LARGE_CATALOG);
const largeAgent = await addAgent(large);
const catalog = (/** @type {{id: string}} */ tool) =>
  medianMs(() => api(`/tools/${tool.id}/server-tools`), 7);
report(`A catalog of ${LARGE_CATALOG}, afresh`, await catalog(large), 'one of 20', await catalog(small));

/** @type {(agent: {id: string}, conversation?: string) => Promise<string>} */
async function reply(agent, conversation) {
  const answer = await api(`/agents/${agent.id}/completions`, { message: { content: 'Go.' }, conversation });
  assert.equal(answer.content, 'Done.');
  return answer.conversationId;
}
const firstReply = await medianMs(() => reply(smallAgent), 41);
report(
  `A reply with one call, ${LARGE_CATALOG} server tools`,
  await medianMs(() => reply(largeAgent), 11),
  '20 server tools',
  firstReply,
);
const conversation = await reply(smallAgent);
for (let turn = 0; turn < 100; turn++) await reply(smallAgent, conversation);
report(
  'The same after 100 turns, 20 server tools',
  await medianMs(() => reply(smallAgent, conversation), 11),
  'the first turn',
  firstReply,
);

for (const [index, time] of (await timePages()).entries()) {
  report(`Page \`${PAGES[index]}\``, time, 'next to no data', whenEmpty[index] ?? NaN);
}

await stop();
const timeStart = (/** @type {string} */ directory) =>
  medianMs(async () => (await startPatchbay(directory)).stop(), 5);
report(
  'A start with all that data',
  await timeStart(dataDirectory),
  'no data',
  await timeStart(scratchDirectory()),
);
process.exit(0);
