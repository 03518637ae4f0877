// A server that costs next to nothing, so that what is measured is what stands in front of it.
//   /mcp?tools=20&delay=0&events   MCP, with so many server tools, so many ms away, answering in server-sent events
//   /v1                            a model in OpenAI's chat format. It calls get_echo once, if it has that
//   /stats                         how many MCP requests have come, and when the model was last asked
// It sends its ports to the process that forked it.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { generate } from 'selfsigned';

const REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26'];
const stats = { requests: 0, modelAskedAt: 0 };

/** @param {number} count */
const catalogOf = (count) =>
  Array.from({ length: count }, (_, index) => ({
    name: ['get_echo', 'post_echo'][index] ?? `${index % 2 ? 'update' : 'list'}_thing_${index}`,
    description: 'Answers with the text that it was given.',
    inputSchema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
  }));

/** @type {Record<string, (params: any, query: URLSearchParams) => object>} */
const RESULTS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion: REVISIONS.find((known) => known === protocolVersion) ?? REVISIONS[0],
    capabilities: { tools: {} },
    serverInfo: { name: 'bench', version: '1' },
  }),
  ping: () => ({}),
  'tools/list': (_params, query) => ({ tools: catalogOf(Number(query.get('tools') ?? 20)) }),
  'tools/call': ({ arguments: { text, bytes = 0 } }) => ({
    content: [{ type: 'text', text: text.padEnd(bytes, 'x') }],
  }),
};

/** @param {{messages: {role: string}[], tools?: {function: {name: string}}[]}} request */
function modelEvents({ messages, tools = [] }) {
  stats.modelAskedAt = performance.timeOrigin + performance.now();
  const call = {
    index: 0,
    id: 'call',
    type: 'function',
    function: { name: 'get_echo', arguments: '{"text":"hi"}' },
  };
  const calls = messages.at(-1)?.role !== 'tool' && tools.some((tool) => tool.function.name === 'get_echo');
  const choice = calls
    ? { delta: { tool_calls: [call] }, finish_reason: 'tool_calls' }
    : { delta: { content: 'Done.' }, finish_reason: 'stop' };
  return `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`;
}

/** @type {(response: import('node:http').ServerResponse, message: any, query: URLSearchParams) => void} */
function answerMcp(response, { id, method, params }, query) {
  if (id === undefined) return void response.writeHead(202).end();
  if (method === 'initialize') response.setHeader('mcp-session-id', randomUUID());
  const result = RESULTS[method]?.(params, query);
  const answer = result ? { result } : { error: { code: -32_601, message: 'Method not found' } };
  const json = JSON.stringify({ jsonrpc: '2.0', id, ...answer });
  if (query.has('events')) {
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .write(`event: message\ndata: ${json}\n\n`);
    return void response.end();
  }
  response
    .writeHead(200, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(json) })
    .end(json);
}

/** @type {import('node:http').RequestListener} */
function respond(request, response) {
  const [path, search] = (request.url ?? '').split('?');
  if (path === '/stats') return void response.end(JSON.stringify(stats));
  if (request.method !== 'POST')
    return void response.writeHead(request.method === 'DELETE' ? 200 : 405).end();
  /** @type {Buffer[]} */
  const chunks = [];
  request
    .on('data', (chunk) => chunks.push(chunk))
    .on('end', () => {
      const message = JSON.parse(Buffer.concat(chunks).toString());
      if (path !== '/mcp')
        return void response
          .writeHead(200, { 'content-type': 'text/event-stream' })
          .end(modelEvents(message));
      stats.requests++;
      const query = new URLSearchParams(search);
      if (query.has('delay')) setTimeout(answerMcp, Number(query.get('delay')), response, message, query);
      else answerMcp(response, message, query);
    });
}

const { private: key, cert } = await generate([{ name: 'commonName', value: 'bench' }], {
  keyType: 'ec',
  algorithm: 'sha256',
  extensions: [
    { name: 'basicConstraints', cA: true },
    { name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] },
  ],
});
const options = { keepAliveTimeout: 60_000 };
const servers = [createServer(options, respond), createSecureServer({ ...options, key, cert }, respond)];
await Promise.all(servers.map((server) => once(server.listen(0, '127.0.0.1'), 'listening')));
process.send?.({ addresses: servers.map((server) => server.address()), cert });
