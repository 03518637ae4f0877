// Loads that have no target, and that the gateway was not tuned to.
import assert from 'node:assert/strict';
import { echo, interleave } from './support/driver.mjs';
import { startPatchbay, startPeer } from './support/processes.mjs';
import { heading, row } from './support/report.mjs';
import { addAgent, addTool } from './support/setup.mjs';

/** @typedef {import('./support/driver.mjs').Load} Load */

const MODERN = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': 'get_echo' };
const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': { elicitation: {} },
};

/** @param {import('./support/setup.mjs').Upstream} upstream */
export async function run(upstream) {
  heading('Other loads, 32 clients');
  const patchbay = await startPatchbay();
  const url = `${upstream.url}/mcp`;
  const tool = await addTool(patchbay, url);
  const { load: plain } = await addAgent(patchbay, [tool]);

  const peer = await startPeer(url);
  for (const [name, work] of Object.entries({
    '4 KB arguments and results': echo({ bytes: 4096 }),
    '32 KB results': echo({ replyBytes: 32 * 1024 }),
    '2 MB results': echo({ replyBytes: 2 * 1024 * 1024 }),
    'Write calls, each recorded twice': echo({ name: 'post_echo' }),
  })) {
    const rates = await interleave({ ours: { ...plain, work }, peer: { ...peer, work } });
    row(name, rates.ours.rate, 'the peer', rates.peer.rate, '/s');
  }
  await peer.stop();

  const secureUrl = `${upstream.secureUrl}/mcp`;
  const securePeer = await startPeer(secureUrl);
  const secure = await interleave(
    { ours: (await addAgent(patchbay, [await addTool(patchbay, secureUrl)])).load, peer: securePeer },
    { warmUp: 4 },
  );
  row('TLS to the server', secure.ours.rate, 'the peer', secure.peer.rate, '/s');
  await securePeer.stop();

  /** @type {string[]} */
  const paths = [];
  while (paths.length < 200) paths.push(new URL((await addAgent(patchbay, [tool])).load.url).pathname);
  const withoutSession = { 'mcp-session-id': '' };
  const sessionless = echo({ headers: () => withoutSession });
  /** @type {Record<string, NonNullable<Load['work']>>} */
  const works = {
    '200 agents in turn'(client, serial) {
      client.place.path = paths[serial % paths.length] ?? '';
      return sessionless(client, serial);
    },
    async 'Clients of revision 2026-07-28 that can answer questions'(client, serial) {
      const params = { name: 'get_echo', arguments: { text: `${serial}` }, _meta: ENVELOPE };
      assert.equal((await client.ask('tools/call', params, MODERN)).content[0].text, `${serial}`);
    },
    async 'REST `call`'(client, serial) {
      client.place.path = `/api/v1/tools/${tool.id}/call`;
      const answer = await client.send('POST', { name: 'get_echo', arguments: { text: `${serial}` } });
      assert.equal(JSON.parse(answer).result.content[0].text, `${serial}`);
    },
  };
  for (const [name, work] of Object.entries(works)) {
    const rates = await interleave({ ours: { ...plain, work }, plain });
    row(name, rates.ours.rate, 'plain', rates.plain.rate, '/s');
  }
  await patchbay.stop();
}
