import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as FirstClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as FirstTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { closedAfterTest } from '../support/suite';

export const CLIENTS = ['SDK 1', 'SDK 2 at 2025-11-25', 'SDK 2 at 2026-07-28'] as const;
export type ClientKind = (typeof CLIENTS)[number];

interface Options {
  headers?: Record<string, string>;
  /** Answers a question. Without it, the client declares no elicitation. */
  answer?: (question: any) => any;
  modes?: object;
  /** Lets the newest client settle for an older revision, as it must with an older server. */
  mayFallBack?: boolean;
}

export async function connect(
  kind: ClientKind,
  url: string,
  { headers, answer, modes = { form: {}, url: {} }, mayFallBack }: Options = {},
) {
  const info = { name: 'test', version: '1' };
  const capabilities = answer ? { elicitation: modes } : {};
  const settings = { requestInit: { headers } };
  if (kind === 'SDK 1') {
    const client = closedAfterTest(new FirstClient(info, { capabilities }));
    if (answer) client.setRequestHandler(ElicitRequestSchema, ({ params }) => answer(params));
    await client.connect(new FirstTransport(new URL(url), settings));
    return withCall(client, (params, options) => client.callTool(params, undefined, options));
  }
  const mode = kind === 'SDK 2 at 2025-11-25' ? 'legacy' : mayFallBack ? 'auto' : { pin: '2026-07-28' };
  const client = closedAfterTest(new Client(info, { capabilities, versionNegotiation: { mode } }));
  if (answer) client.setRequestHandler('elicitation/create', ({ params }) => answer(params));
  await client.connect(new StreamableHTTPClientTransport(new URL(url), settings));
  return withCall(client, (params, options) => client.callTool(params, options));
}

function withCall(client: Client | FirstClient, callTool: (params: any, options: object) => Promise<any>) {
  return {
    capabilities: client.getServerCapabilities(),
    list: async (): Promise<any[]> => (await client.listTools()).tools,
    read: async (uri: string): Promise<any[]> => (await client.readResource({ uri })).contents,
    call: async (name: string, args: object = {}, options: object = {}) =>
      withoutEnvelope(await callTool({ name, arguments: args }, options)),
  };
}

/** Leaves out who answered, which is rightly not the same through a gateway. */
function withoutEnvelope({ _meta = {}, ...result }: any) {
  const { 'io.modelcontextprotocol/serverInfo': _server, ...meta } = _meta;
  return Object.keys(meta).length > 0 ? { ...result, _meta: meta } : result;
}
