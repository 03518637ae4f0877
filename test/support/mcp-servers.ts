import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  ReadResourceRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { listenOnLoopback } from './loopback';

export interface SeenRequest {
  httpMethod: string;
  path: string;
  headers: IncomingHttpHeaders;
  rawBody: string;
  /** The JSON-RPC message, if the request had one. */
  message?: any;
}

/** Answers the request itself, and returns true, to play one fault. */
export type Intercept = (seen: SeenRequest, response: ServerResponse) => unknown;

/** Serves any SDK server on loopback: Streamable HTTP with sessions at `url`, and SSE at `sseUrl`. */
export async function serveMcp(createMcpServer: () => { connect: (transport: any) => Promise<void> }) {
  const sessions = new Map<string, StreamableHTTPServerTransport | SSEServerTransport>();
  const requests: SeenRequest[] = [];
  const hooks: { intercept?: Intercept } = {};

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const rawBody = await text(request);
    const message = rawBody ? JSON.parse(rawBody) : undefined;
    const seen = {
      httpMethod: request.method!,
      path: request.url!,
      headers: request.headers,
      rawBody,
      message,
    };
    requests.push(seen);
    if (await hooks.intercept?.(seen, response)) return;

    const url = new URL(request.url!, 'http://localhost');
    if (url.pathname.endsWith('/sse')) {
      const transport = new SSEServerTransport('/messages', response);
      sessions.set(transport.sessionId, transport);
      response.on('close', () => sessions.delete(transport.sessionId));
      return createMcpServer().connect(transport);
    }
    const id = url.searchParams.get('sessionId') ?? (request.headers['mcp-session-id'] as string | undefined);
    const known = id ? sessions.get(id) : undefined;
    if (known instanceof SSEServerTransport) return known.handlePostMessage(request, response, message);
    if (known) return known.handleRequest(request, response, message);
    if (id) return void response.writeHead(404).end('Session not found');

    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (sessionId) => void sessions.set(sessionId, transport),
      onsessionclosed: (sessionId) => void sessions.delete(sessionId),
    });
    await createMcpServer().connect(transport);
    await transport.handleRequest(request, response, message);
  }

  const handler: RequestListener = (request, response) => void handle(request, response);
  const listener = await listenOnLoopback(handler);
  return {
    handler,
    origin: listener.origin,
    url: `${listener.origin}/mcp`,
    sseUrl: `${listener.origin}/sse`,
    sessions,
    requests,
    /** The requests that carried this JSON-RPC method. */
    received: (method: string) => requests.filter(({ message }) => message?.method === method),
    intercept: (intercept: Intercept | undefined) => void (hooks.intercept = intercept),
    async close() {
      await Promise.all([...sessions.values()].map((transport) => transport.close()));
      await listener.close();
    },
  };
}

export interface FixtureTool {
  name: string;
  /** Answers a result, or a string for one text block. By default it echoes the arguments as JSON. */
  run?: (args: any, extra: any) => unknown;
  /** Any other field goes into the definition: description, inputSchema, annotations, _meta. */
  [field: string]: unknown;
}

export type Fixture = Awaited<ReturnType<typeof startMcpServer>>;

/** A server on the official SDK. Its `tools` array and its `resources` (contents by URI) may be changed while it runs. */
export async function startMcpServer(tools: FixtureTool[], resources: Record<string, object> = {}) {
  const servers: Server[] = [];
  const served = await serveMcp(() => {
    const capabilities = { tools: { listChanged: true }, resources: {} };
    const server = new Server({ name: 'fixture', version: '1.0.0' }, { capabilities });
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: tools.map(({ run: _run, ...tool }) => ({ inputSchema: { type: 'object' as const }, ...tool })),
    }));
    server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
      const { run = (args: unknown) => JSON.stringify(args) } = tools.find(
        ({ name }) => name === params.name,
      )!;
      const result = await run(params.arguments ?? {}, extra);
      return typeof result === 'string' ? { content: [{ type: 'text', text: result }] } : (result as any);
    });
    server.setRequestHandler(ReadResourceRequestSchema, ({ params: { uri } }) => {
      if (!resources[uri]) throw new Error(`No resource ${uri}`);
      return { contents: [{ uri, mimeType: 'text/html;profile=mcp-app', ...resources[uri] } as any] };
    });
    servers.push(server);
    return server;
  });
  return {
    ...served,
    tools,
    resources,
    announceListChange: () => Promise.allSettled(servers.map((server) => server.sendToolListChanged())),
  };
}
