// The console and the REST lists of a large installation, and what they do to the gateway.
// Seeding takes a minute. Set BENCH_DATA_DIR to a folder of your own to seed only once.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from 'undici';
import { findRequests } from './console-requests.mjs';
import { prepare } from './support/driver.mjs';
import { medianMs, percentile } from './support/measure.mjs';
import { scratchDirectory, send, signIn, startPatchbay } from './support/processes.mjs';
import { heading, row } from './support/report.mjs';
import { seed } from './support/seed.mjs';
import { addAgent, addTool } from './support/setup.mjs';

/** @typedef {import('./support/setup.mjs').Upstream} Upstream */
/** @typedef {import('./support/setup.mjs').Patchbay} Patchbay */
/** @typedef {{path: string, ms: number}} Timing */
/** @typedef {(path: string) => Promise<string>} Get */

const TARGET_MS = 200;
const WORST_SHOWN = 4;
/** Several people at work, or a script that walks a list. */
const READS_PER_SECOND = 4;

/** @type {(get: Get, path: string) => Promise<Timing & {body: string}>} One that is slow at first gets the median of three. */
async function time(get, path) {
  const samples = [];
  let body = '';
  do {
    const start = performance.now();
    body = await get(path);
    samples.push(performance.now() - start);
  } while (samples.length < 3 && Number(samples[0]) > TARGET_MS * 0.75);
  return { path, body, ms: percentile(samples) };
}

/** @type {(patchbay: Patchbay, get: Get) => Promise<{lists: Timing[], pages: Timing[]}>} */
async function timeAll(patchbay, get) {
  const found = await findRequests(patchbay);
  /** @type {[Timing[], Timing[]]} */
  const [lists, pages] = [[], []];
  for (const path of found.pages) pages.push({ path, ms: await medianMs(() => get(path), 1) });
  for (const { path, page, queries } of found.reads) {
    const timings = [];
    for (const query of new Set(queries.map((one) => String(new URLSearchParams(one))))) {
      const first = await time(get, `/api/v1${path}?${query}`);
      const { count, results, next } = JSON.parse(first.body);
      timings.push(first);
      if (!next) continue;
      // The middle is as far as a page can be from both ends.
      const middle = Math.ceil(count / results.length / 2);
      const deep = await time(get, `${first.path}&page=${middle}`);
      assert.equal(JSON.parse(deep.body).count, count);
      assert.equal(JSON.parse(deep.body).results.length, results.length);
      timings.push(deep);
    }
    lists.push(...timings);
    // A page adds the same to each query of its list, so the slowest ones stand for all.
    for (const slow of page ? slowestFirst(timings).slice(0, 3) : [])
      pages.push(await time(get, `${page}${slow.path.split('?')[1]}`));
  }
  return { lists, pages };
}

/** @type {(timings: Timing[]) => Timing[]} */
const slowestFirst = (timings) => timings.toSorted((a, b) => b.ms - a.ms);

/** @type {(kind: string, timings: Timing[]) => void} */
function report(kind, timings) {
  const times = timings.map(({ ms }) => ms);
  const late = times.filter((ms) => ms >= TARGET_MS).length;
  const all = `${timings.length} ${kind}, of which ${late} miss the target: the median`;
  row(all, percentile(times), 'the target', TARGET_MS, 'ms');
  for (const { path, ms } of slowestFirst(timings).slice(
    0,
    Number(process.env['BENCH_WORST'] ?? WORST_SHOWN),
  ))
    row(`\`${path.replaceAll(/_0{6}\w+/g, '')}\``, ms, 'the target', TARGET_MS, 'ms', { atMost: 1 });
}

/** @type {(get: Get, timings: Timing[]) => (signal: AbortSignal) => Promise<void>} */
function browsing(get, timings) {
  let turn = 0;
  return async (signal) => {
    while (!signal.aborted) {
      // A prime stride, so that a few seconds see all kinds.
      const { path } = /** @type {Timing} */ (timings[(turn++ * 101) % timings.length]);
      await Promise.all([get(path), sleep(1000 / READS_PER_SECOND)]);
    }
  };
}

/** @type {(patchbay: Patchbay, signal: AbortSignal) => Promise<void>} */
async function exporting({ url, headers }, signal) {
  const { statusCode, body } = await request(`${url}/api/v1/executions/export`, { headers });
  assert.equal(statusCode, 200);
  for await (const _ of body) if (signal.aborted) return;
  assert.fail('The export ended before the calls did.');
}

/** @type {(patchbay: Patchbay, upstream: Upstream, others: Record<string, (signal: AbortSignal) => Promise<void>>) => Promise<void>} */
async function besideGateway(patchbay, upstream, others) {
  const tool = await addTool(patchbay, `${upstream.url}/mcp`);
  const agent = await addAgent(patchbay, [tool]);
  const runner = await prepare(agent.load);
  await runner.run(2);
  const turns = Object.entries({ alone: async () => {}, ...others }).map(([name, other]) => ({
    name,
    other: /** @type {(signal: AbortSignal) => Promise<void>} */ (other),
    p99s: /** @type {number[]} */ ([]),
  }));
  for (let round = 0; round < 3; round++) {
    for (const { other, p99s } of turns) {
      const ending = new AbortController();
      const calls = runner.run(2).finally(() => ending.abort());
      p99s.push((await Promise.all([calls, other(ending.signal)]))[0].p99);
    }
  }
  await runner.close();
  await patchbay.api(`/tools/${tool.id}`, { isActive: false }, 'PATCH');
  const alone = percentile(turns[0]?.p99s ?? []);
  for (const { name, p99s } of turns.slice(1))
    row(`Gateway p99, 32 clients, ${name}`, percentile(p99s), 'alone', alone, 'ms', { atMost: 2 });
}

/** @type {(upstream: Upstream, settings?: Record<string, string>) => Promise<void>} */
export async function run(upstream, settings = {}) {
  const directory = process.env['BENCH_DATA_DIR'] ?? scratchDirectory();
  await seed(directory, upstream.url, settings);
  const where = settings['DATABASE_URL'] ? ' on PostgreSQL' : '';
  heading(`The console${where}, with 1,000,000 executions, 100,000 contacts and 500 tools`);
  /** @type {(...given: Parameters<typeof startPatchbay>) => Promise<number>} */
  const startMs = (...given) => medianMs(async () => (await startPatchbay(...given)).stop(), 1);
  row('A start', await startMs(directory, settings), 'no data', await startMs(scratchDirectory()), 'ms');

  const patchbay = await startPatchbay(directory, settings);
  const cookie = await signIn(patchbay.url);
  /** @type {Get} */
  const get = (path) =>
    send(patchbay.url + path, undefined, path.startsWith('/api/') ? patchbay.headers : { cookie });
  const { lists, pages } = await timeAll(patchbay, get);
  report('REST reads', lists);
  report('pages', pages);

  const firstPage = () => medianMs(() => get('/executions'), 5);
  const [idle, ending] = [await firstPage(), new AbortController()];
  const [busy] = await Promise.all([
    firstPage().finally(() => ending.abort()),
    exporting(patchbay, ending.signal),
  ]);
  row('`/executions` during an export', busy, 'alone', idle, 'ms');

  await besideGateway(patchbay, upstream, {
    [`beside ${READS_PER_SECOND} REST reads a second`]: browsing(get, lists),
    [`beside ${READS_PER_SECOND} pages a second`]: browsing(get, pages),
    'beside an export': (signal) => exporting(patchbay, signal),
  });
  await patchbay.stop();
}
