// Times a conversation of 500 messages with 50 cards against one of 10 messages with one, in Chromium.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { createOrdersServer } from '../examples/orders/server.mjs';
import { findChromium } from '../scripts/steps/chromium.mjs';
import { medianMs, percentile } from './support/measure.mjs';
import { send, signIn, startPatchbay } from './support/processes.mjs';
import { heading, row } from './support/report.mjs';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {(name: string, input: object) => Promise<string>} AsOwner Calls an operation on conversations. */

const ANSWER = `Your order **left the warehouse** this morning, and [the carrier](https://carrier.example) has it now.

- It should arrive within *two* working days.
- Someone has to sign for it, so please be at home or name a neighbour.

| Item | Count |
|---|---|
| Desk lamp | 1 |
| Bulb \`E27\` | 2 |`;

/** @type {(delta: object, finish?: string) => string} */
const chunk = (delta, finish) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: finish }] })}\n\n`;

/** @type {(...given: Parameters<import('node:http').RequestListener>) => Promise<unknown>} */
async function answerAsModel(request, response) {
  const { messages, tools } = /** @type {any} */ (await json(request));
  const { content } = messages.at(-1);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if (content === 'Order?') {
    const { name } = tools.find((/** @type {any} */ tool) => tool.function.name.endsWith('status')).function;
    const call = { index: 0, id: 'call', function: { name, arguments: '{"order_id":"A-1001"}' } };
    return response.end(chunk({ tool_calls: [call] }, 'tool_calls'));
  }
  for (const word of content === 'Slowly' ? ANSWER.split(/(?<= )/) : []) {
    response.write(chunk({ content: word }));
    await sleep(20);
  }
  return response.end(chunk({ content: content === 'Slowly' ? '\n\nThe end.' : ANSWER }, 'stop'));
}

/** @param {import('node:http').Server} server */
async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
}

/** @type {(asOwner: AsOwner, agentId: string, turns: number) => Promise<string>} Every fifth reply has a card. */
async function converse(asOwner, agentId, turns) {
  const { id } = JSON.parse(await asOwner('create', { agentId })).json;
  for (let turn = 1; turn <= turns; turn++) {
    const events = await asOwner('send', { id, content: turn % 5 ? `Question ${turn}` : 'Order?' });
    assert.match(events, /"status":"done"}/);
  }
  return id;
}

/** @type {(page: Page, href: string) => Promise<number>} From the navigation to the frame after the last reply is formatted. */
async function timeOpening(page, href) {
  await page.goto('about:blank');
  await page.goto(href, { waitUntil: 'commit' });
  return page.evaluate(async () => {
    while (!document.querySelector('[role=log] > :last-child table'))
      await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now();
  });
}

/** @type {(page: Page, during: {scrollBy?: number, untilText?: string}) => Promise<number[]>} 240 frames, unless it waits for a text. */
const timeFrames = (page, during) =>
  page.evaluate(async ({ scrollBy, untilText }) => {
    const log = /** @type {HTMLElement} */ (document.querySelector('[role=log]'));
    const times = [];
    let last = await new Promise(requestAnimationFrame);
    while (untilText ? !log.lastElementChild?.textContent.includes(untilText) : times.length < 240) {
      if (scrollBy) log.parentElement?.scrollBy(0, scrollBy);
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times;
  }, during);

/** @type {(page: Page, href: string, reply: () => Promise<unknown>) => Promise<Record<string, number>>} */
async function measure(page, href, reply) {
  const openings = [];
  while (openings.length < 6) openings.push(await timeOpening(page, href));
  await page.frameLocator('iframe >> nth=-1').frameLocator('iframe').getByText('A-1001').first().waitFor();
  const scrolling = await timeFrames(page, { scrollBy: -40 });
  await page.getByRole('textbox', { name: 'Message' }).fill('Slowly');
  await page.keyboard.press('Enter');
  const streaming = await timeFrames(page, { untilText: 'The end.' });
  await page.getByRole('button', { name: 'Send' }).waitFor();
  await page.goto('about:blank');
  return {
    'Opening, with a full page load': percentile(openings.slice(1)),
    'A frame while scrolling, p95': percentile(scrolling, 0.95),
    'A frame while a reply streams, p95': percentile(streaming, 0.95),
    'A reply, with a model that takes no time': await medianMs(reply, 15),
  };
}

export async function run() {
  heading('A conversation of 500 messages with 50 cards, in Chromium');
  const { url, api, stop } = await startPatchbay();
  const cookie = await signIn(url);
  const headers = { cookie, 'content-type': 'application/json', 'x-csrf-token': 'orpc' };
  /** @type {AsOwner} */
  const asOwner = (name, input) => send(`${url}/api/rpc/conversations/${name}`, { json: input }, headers);
  const orders = createOrdersServer();
  const modelServer = createServer((request, response) => void answerAsModel(request, response));
  const tool = await api('/tools', { displayName: 'Orders', mcpUrl: `${await listen(orders)}/mcp` });
  const model = await api('/models', {
    name: 'Bench',
    provider: 'openai_compatible',
    model: 'bench',
    baseUrl: await listen(modelServer),
    contextWindow: 128_000,
  });
  const agent = await api('/agents', {
    name: 'Bench',
    slug: 'bench',
    modelId: model.id,
    tools: [{ toolId: tool.id }],
  });
  const long = await converse(asOwner, agent.id, 250);
  const short = await converse(asOwner, agent.id, 5);

  const browser = await chromium.launch({
    executablePath: await findChromium(),
    args: ['--disable-background-networking', '--disable-component-update'],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const cookies = cookie.split('; ').map((pair) => pair.split(/=(.*)/));
  await page.context().addCookies(cookies.map(([name = '', value = '']) => ({ url, name, value })));
  /** @param {string} id */
  const measureOn = (id) =>
    measure(page, `${url}/playground?agent=${agent.id}&conversation=${id}`, () =>
      asOwner('send', { id, content: 'More' }),
    );
  const baseline = await measureOn(short);
  for (const [name, ms] of Object.entries(await measureOn(long)))
    row(name, ms, '10 messages, one card', baseline[name] ?? NaN, 'ms');

  await browser.close();
  await stop();
  for (const server of [orders, modelServer]) server.close();
}
