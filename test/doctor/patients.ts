import type { ServerResponse } from 'node:http';
import { startMcpServer, type Fixture, type FixtureTool, type SeenRequest } from '../support/mcp-servers';
import { reply } from '../support/oauth-authority';

export const CARD = 'ui://orders/card.html';
const CARD_HTML = '<!doctype html><p>Order</p>';
export const EMBEDDED = {
  type: 'resource',
  resource: { uri: CARD, mimeType: 'text/html;profile=mcp-app', text: CARD_HTML },
};
export const TEXT = { type: 'text', text: 'It has shipped.' };
export const RESULT = { content: [TEXT, EMBEDDED], structuredContent: { status: 'shipped' } };
export const CALL = { name: 'get_order', arguments: { order_id: 'A-1' } };
const CAPABILITIES = { tools: {}, resources: {}, extensions: { 'io.modelcontextprotocol/ui': {} } };

export const withProperty = (property: object, more: object = {}) => ({
  inputSchema: { type: 'object', properties: { order_id: property }, required: ['order_id'], ...more },
});

/** A server tool without a fault, but for `changes`. */
export function soundTool(changes: Partial<FixtureTool> = {}): FixtureTool {
  return {
    name: 'get_order',
    description: 'Get the status of one order.',
    ...withProperty({ type: 'string', description: 'The id of the order, such as A-1.' }),
    annotations: { readOnlyHint: true },
    _meta: { ui: { resourceUri: CARD }, 'ui/resourceUri': CARD },
    run: () => RESULT,
    ...changes,
  };
}

export function answer({ message }: SeenRequest, response: ServerResponse, result: object) {
  return reply(response, 200, { jsonrpc: '2.0', id: message.id, result });
}

export type Patient = Awaited<ReturnType<typeof startPatient>>;

/** A server in which the doctor finds nothing but plain HTTP, until a test gives it a fault. */
export async function startPatient(tools: FixtureTool[] = [soundTool()]) {
  const server = await startMcpServer(tools, { [CARD]: { text: CARD_HTML } });
  const faults = {
    /** Rewrites the result of `initialize`. */
    greeting: (result: any, _asked: string) => result,
    intercept: undefined as Parameters<Fixture['intercept']>[0],
  };

  server.intercept(async (seen, response) => {
    if (await faults.intercept?.(seen, response)) return true;
    if (seen.path.includes('/.well-known/')) return reply(response, 404, {});
    if (seen.message?.method === 'initialize') {
      rewriteEvents(response, (result) =>
        faults.greeting({ ...result, capabilities: CAPABILITIES }, seen.message.params.protocolVersion),
      );
    }
    return false;
  });
  return Object.assign(server, { faults });
}

function rewriteEvents(response: ServerResponse, rewrite: (result: any) => object) {
  const rewritten = (chunk: Uint8Array | string) =>
    Buffer.from(chunk)
      .toString()
      .replace(/^data: (\{.*)$/m, (_line, json) => {
        const message = JSON.parse(json);
        return `data: ${JSON.stringify({ ...message, result: rewrite(message.result) })}`;
      });
  const { write, end, writeHead } = response;
  Object.assign(response, {
    writeHead: (
      status: number,
      { 'content-length': _length, 'Content-Length': _same, ...headers }: any = {},
    ) => (writeHead as any).call(response, status, headers),
    write: (chunk: Uint8Array) => (write as any).call(response, rewritten(chunk)),
    end: (chunk?: Uint8Array) => (end as any).call(response, chunk && rewritten(chunk)),
  });
}

/** What a report found, as `level check.problem`, without the warning that every server on loopback gets. */
export const foundIn = (report: any): string[] =>
  report.findings
    .map(({ level, check, problem }: any) => `${level} ${check}.${problem}`)
    .filter((found: string) => found !== 'warning tls.plainLocal');
