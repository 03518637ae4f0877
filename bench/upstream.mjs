// A server that costs next to nothing, so that what is measured is Patchbay. It speaks MCP at /mcp/<number of
// server tools>, and OpenAI's chat format at /v1. It sends its port to the process that forked it.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** @param {number} count */
const catalogOf = (count) =>
  Array.from({ length: count }, (_, index) => ({
    name: index === 0 ? 'get_echo' : `${index % 2 ? 'update' : 'list'}_thing_${index}`,
    description: 'Answers with the text that it was given.',
    inputSchema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
  }));

/** @type {Record<string, (params: any, path: string) => object>} */
const RESULTS = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { tools: {} },
    serverInfo: { name: 'bench', version: '1' },
  }),
  'tools/list': (_params, path) => ({ tools: catalogOf(Number(path.split('/')[2])) }),
  'tools/call': (params) => ({ content: [{ type: 'text', text: params.arguments.text }] }),
};

/** @param {{role: string}[]} messages */
function modelEvents(messages) {
  const call = {
    index: 0,
    id: 'call',
    type: 'function',
    function: { name: 'get_echo', arguments: '{"text":"hi"}' },
  };
  const choice =
    messages.at(-1)?.role === 'tool'
      ? { delta: { content: 'Done.' }, finish_reason: 'stop' }
      : { delta: { tool_calls: [call] }, finish_reason: 'tool_calls' };
  return `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`;
}

/** @type {(...given: Parameters<import('node:http').RequestListener>) => Promise<unknown>} */
async function respond(request, response) {
  if (request.method !== 'POST') return response.writeHead(405).end();
  const { id, method, params, messages } = /** @type {any} */ (await json(request));
  if (messages)
    return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(modelEvents(messages));
  if (id === undefined) return response.writeHead(202).end();
  const result = RESULTS[method]?.(params, request.url ?? '');
  const answer = result ? { result } : { error: { code: -32_601, message: 'Method not found' } };
  return response
    .writeHead(200, { 'content-type': 'application/json' })
    .end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}

const server = createServer(
  { keepAliveTimeout: 60_000 },
  (request, response) => void respond(request, response),
);
server.listen(0, '127.0.0.1', () => process.send?.(server.address()));
