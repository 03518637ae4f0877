// The gateway beside the fastest peer.
import assert from 'node:assert/strict';
import { closeSync, fsyncSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { echo, interleave, prepare } from './support/driver.mjs';
import { percentile } from './support/measure.mjs';
import { scratchDirectory, startPatchbay, startPeer } from './support/processes.mjs';
import { heading, row } from './support/report.mjs';
import { addAgent, addContacts, addTool } from './support/setup.mjs';

/** @typedef {import('./support/setup.mjs').Upstream} Upstream */
/** @typedef {import('./support/setup.mjs').Patchbay} Patchbay */

const LARGE = 256 * 1024;
const PEER = 'the peer';

/** What the disk takes to make one commit's worth of pages durable, in the same file system. */
async function syncMs() {
  const file = openSync(join(scratchDirectory(), 'sync'), 'w');
  const pages = Buffer.alloc(12 * 4096, 1);
  const samples = [];
  // Written twice, because a log that has been through a checkpoint is overwritten and does not grow.
  for (let turn = 0; turn < 400; turn++) {
    writeSync(file, pages, 0, pages.length, (turn % 200) * pages.length);
    const start = performance.now();
    fsyncSync(file);
    samples.push(performance.now() - start);
    await sleep(0);
  }
  closeSync(file);
  return percentile(samples.slice(200));
}

/** @type {(patchbay: Patchbay, upstream: Upstream) => Promise<void>} */
async function againstPeer(patchbay, upstream) {
  const url = `${upstream.url}/mcp`;
  const peer = await startPeer(url);
  const { load } = await addAgent(patchbay, [await addTool(patchbay, url)]);
  const busy = await interleave({ ours: load, peer }, { rounds: 5, warmUp: 4 });
  row('Calls, 32 clients', busy.ours.rate, PEER, busy.peer.rate, '/s', { atLeast: 3 });
  row('CPU per call', busy.ours.cpuMicros, PEER, busy.peer.cpuMicros, 'µs', { atMost: 1 / 3 });
  row('Memory, 32 clients', busy.ours.megabytes, 'the target', 400, 'MB', { atMost: 1 });

  const one = { clients: 1 };
  const alone = await interleave(
    { ours: { ...load, ...one }, peer: { ...peer, ...one }, direct: { url, ...one } },
    { rounds: 5, seconds: 1, warmUp: 1 },
  );
  const [added, peerAdded, sync] = [
    alone.ours.p50 - alone.direct.p50,
    alone.peer.p50 - alone.direct.p50,
    await syncMs(),
  ];
  row('Latency added at p50, one client, disk sync aside', added - sync, PEER, peerAdded, 'ms', {
    atMost: 0.5,
  });
  row('The disk sync', sync, 'all that is added', added, 'ms');

  const warm = await prepare(load);
  await warm.run(0.5);
  const before = await upstream.stats();
  const { calls } = await warm.run(1);
  row(
    'Upstream requests per warm call',
    ((await upstream.stats()).requests - before.requests) / calls,
    'the target',
    1,
    '',
    { atMost: 1.005 },
  );
  await warm.close();

  const work = echo({ replyBytes: LARGE });
  const large = await interleave({ ours: { ...load, work }, peer: { ...peer, work } });
  row('256 KB results', large.ours.rate, PEER, large.peer.rate, '/s', { atLeast: 2 });
  const both = echo({ bytes: LARGE });
  const echoed = await interleave({ ours: { ...load, work: both }, peer: { ...peer, work: both } });
  row('256 KB arguments and results', echoed.ours.rate, PEER, echoed.peer.rate, '/s', { atLeast: 2 });
  await peer.stop();
}

/** @type {(patchbay: Patchbay, upstream: Upstream) => Promise<void>} */
async function variants(patchbay, upstream) {
  const url = `${upstream.url}/mcp`;
  const plain = (await addAgent(patchbay, [await addTool(patchbay, url)])).load;
  const events = (await addAgent(patchbay, [await addTool(patchbay, `${url}?events`)])).load;
  const personal = await addTool(patchbay, url, { authSubject: 'contact' });
  const people = await addContacts(patchbay, personal, 1000);
  const work = echo({
    headers: (serial) => ({ 'x-contact-source-id': people[serial % people.length]?.sourceId }),
  });
  const contacts = { ...(await addAgent(patchbay, [personal])).load, work };
  const rates = await interleave({ contacts, plain, events }, { rounds: 5, warmUp: 3 });
  const most = { atLeast: 0.8 };
  row('With 1,000 contacts’ own credentials', rates.contacts.rate, 'plain', rates.plain.rate, '/s', most);
  row('With server-sent events upstream', rates.events.rate, 'plain', rates.plain.rate, '/s', most);

  await patchbay.api('/credits/top-ups', { amount: 100_000_000 });
  const runner = await prepare(plain);
  /** @type {[number[], number[]]} */
  const [free, paid] = [[], []];
  for (let round = 0; round < 10; round++) {
    await patchbay.api('/credits', { enforced: round % 2 === 0 }, 'PATCH');
    (round % 2 === 0 ? paid : free).push((await runner.run(1.5)).rate);
  }
  await runner.close();
  assert.ok((await patchbay.api('/credits')).balance < 100_000_000, 'No credits were charged.');
  row('With credits enforced', percentile(paid), 'plain', percentile(free), '/s', most);
}

/** @type {(patchbay: Patchbay, upstream: Upstream) => Promise<void>} */
async function listing(patchbay, upstream) {
  /** @type {(servers: number, each: number) => Promise<import('./support/driver.mjs').Load>} */
  async function listOf(servers, each) {
    const tools = [];
    while (tools.length < servers)
      tools.push(
        await addTool(patchbay, `${upstream.url}/mcp?tools=${each}`, { name: `s${servers}_${tools.length}` }),
      );
    const { load } = await addAgent(patchbay, tools);
    return {
      ...load,
      clients: 1,
      work: async (client) => assert.equal((await client.ask('tools/list', {})).tools.length, servers * each),
    };
  }
  const { few, many } = await interleave(
    { few: await listOf(2, 50), many: await listOf(50, 40) },
    { seconds: 1, warmUp: 1 },
  );
  row('Warm `tools/list`, 2,000 server tools on 50 servers', many.p50, '100 server tools', few.p50, 'ms', {
    atMost: 20,
  });
  row('The same', many.p50, 'the target', 50, 'ms', { atMost: 1 });
}

/** @param {Upstream} upstream */
export async function run(upstream) {
  heading('The gateway');
  const patchbay = await startPatchbay();
  for (const part of [againstPeer, variants, listing]) await part(patchbay, upstream);
  await patchbay.stop();
}
