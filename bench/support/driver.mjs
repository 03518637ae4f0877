// Closed-loop load on an MCP server. Every reply is verified, and one wrong reply fails the run.
import assert from 'node:assert/strict';
import { Agent, request } from 'node:http';
import { percentile, usageOf } from './measure.mjs';

/**
 * @typedef {object} Load
 * @property {string} url
 * @property {Record<string, string>} [headers]
 * @property {number} [pid] Whose CPU time and memory to read.
 * @property {number} [clients] Each has a connection and an MCP session of its own.
 * @property {(client: Client, serial: number) => Promise<unknown>} [work] By default, an echo of 64 bytes.
 */

class Client {
  #agent = new Agent({ keepAlive: true, maxSockets: 1 });
  #lastId = 0;

  /** @param {Load} load */
  constructor({ url, headers }) {
    const { hostname, port, pathname, search } = new URL(url);
    this.place = { hostname, port, path: pathname + search };
    /** @type {Record<string, string>} */
    this.headers = {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...headers,
    };
  }

  /** @type {(method: string, message?: object, more?: object) => Promise<string>} */
  send(method, message, more) {
    const options = {
      ...this.place,
      method,
      agent: this.#agent,
      headers: more ? { ...this.headers, ...more } : this.headers,
    };
    return new Promise((resolve, reject) => {
      const sent = request(options, (response) => {
        /** @type {Buffer[]} */
        const chunks = [];
        const sessionId = response.headers['mcp-session-id'];
        if (sessionId) this.headers['mcp-session-id'] = String(sessionId);
        response
          .on('data', (chunk) => chunks.push(chunk))
          .on('error', reject)
          .on('end', () => resolve(Buffer.concat(chunks).toString()));
      });
      sent.on('error', reject).end(JSON.stringify(message));
    });
  }

  /** @type {(method: string, params: object, headers?: object) => Promise<any>} */
  async ask(method, params, headers) {
    const id = ++this.#lastId;
    const body = await this.send('POST', { jsonrpc: '2.0', id, method, params }, headers);
    const reply = JSON.parse(body.startsWith('{') ? body : body.slice(body.lastIndexOf('data: {') + 6));
    if (reply.id !== id || !reply.result || reply.result.isError)
      throw new Error(`${method} was answered with ${body.slice(0, 300)}`);
    return reply.result;
  }

  async open() {
    const { protocolVersion } = await this.ask('initialize', {
      protocolVersion: '2025-11-25',
      capabilities: {},
      clientInfo: { name: 'bench', version: '1' },
    });
    this.headers['mcp-protocol-version'] = protocolVersion;
    await this.send('POST', { jsonrpc: '2.0', method: 'notifications/initialized' });
    return this;
  }

  async close() {
    await this.send('DELETE').catch(() => {});
    this.#agent.destroy();
  }
}

/**
 * With `replyBytes`, only the result is large.
 * @param {{name?: string, bytes?: number, replyBytes?: number, headers?: (serial: number) => object}} call
 * @returns {NonNullable<Load['work']>}
 */
export function echo({ name = 'get_echo', bytes = 64, replyBytes = 0, headers } = {}) {
  return async (client, serial) => {
    const text = `${serial}-`.padEnd(bytes, 'x');
    const params = { name, arguments: replyBytes ? { text, bytes: replyBytes } : { text } };
    const { content } = await client.ask('tools/call', params, headers?.(serial));
    assert.ok(content[0].text === text.padEnd(replyBytes, 'x'), 'A reply was wrong.');
  };
}

/**
 * Opens the clients once. Each call of the answer's `run` is one round.
 * @param {Load} load
 */
export async function prepare(load) {
  const { pid, clients: count = 32, work = echo() } = load;
  const clients = await Promise.all(Array.from({ length: count }, () => new Client(load).open()));
  let serial = 0;
  return {
    close: () => Promise.all(clients.map((client) => client.close())),
    /** @param {number} seconds */
    async run(seconds) {
      /** @type {number[]} */
      const latencies = [];
      const before = pid ? usageOf(pid) : undefined;
      const start = performance.now();
      await Promise.all(
        clients.map(async (client) => {
          for (let sent = performance.now(); sent < start + seconds * 1000; sent = performance.now()) {
            await work(client, serial++);
            latencies.push(performance.now() - sent);
          }
        }),
      );
      const rate = (latencies.length * 1000) / (performance.now() - start);
      const after = pid ? usageOf(pid) : undefined;
      return {
        calls: latencies.length,
        rate,
        p50: percentile(latencies),
        p99: percentile(latencies, 0.99),
        cpuMicros: (Number(after?.cpuMicros) - Number(before?.cpuMicros)) / latencies.length,
        megabytes: Number(after?.megabytes),
      };
    },
  };
}

/** @typedef {Awaited<ReturnType<Awaited<ReturnType<typeof prepare>>['run']>>} Figures */

/**
 * Warms each load, then runs them in turn, round after round, so that a noisy moment hits all alike. Answers the medians.
 * @template {string} Name
 * @param {Record<Name, Load>} loads
 * @returns {Promise<Record<Name, Figures>>}
 */
export async function interleave(loads, { rounds = 3, seconds = 2, warmUp = 2 } = {}) {
  const runners = [];
  for (const [name, load] of Object.entries(loads)) {
    const runner = await prepare(/** @type {Load} */ (load));
    await runner.run(warmUp);
    runners.push({ name, ...runner, rounds: /** @type {Record<string, number>[]} */ ([]) });
  }
  for (let round = 0; round < rounds; round++)
    for (const runner of runners) runner.rounds.push(await runner.run(seconds));
  for (const { close } of runners) await close();
  /** @param {Record<string, number>[]} all */
  const medians = (all) =>
    Object.fromEntries(
      Object.keys(all[0] ?? {}).map((key) => [key, percentile(all.map((one) => Number(one[key])))]),
    );
  return /** @type {any} */ (
    Object.fromEntries(runners.map(({ name, rounds: all }) => [name, medians(all)]))
  );
}
