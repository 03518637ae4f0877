import { randomUUID } from 'node:crypto';
import type { Instance } from '../support/instance';
import { eventsIn } from '../support/rest-client';

export type Headers = Record<string, string | undefined>;
type Home = Pick<Instance, 'api' | 'url'>;

export const textOf = (result: any): string => result.content.map((block: any) => block.text).join('');

export const MODERN_META = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
};

/** JSON-RPC by hand, for what no SDK would send. A header that is undefined is left out. */
export function wireClient(url: string, always: Headers) {
  function send(method: string, body: unknown, more: Headers = {}) {
    const all = {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...always,
      ...more,
    };
    return fetch(url, {
      method,
      headers: Object.entries(all).filter((header): header is [string, string] => header[1] !== undefined),
      ...(body !== undefined && { body: typeof body === 'string' ? body : JSON.stringify(body) }),
    });
  }
  async function post(body: unknown, more?: Headers) {
    const response = await send('POST', body, more);
    const text = await response.text();
    const isStream = response.headers.get('content-type') === 'text/event-stream';
    const messages: any[] = isStream ? eventsIn(text) : text ? [JSON.parse(text)] : [];
    return { status: response.status, headers: response.headers, text, messages, body: messages.at(-1) };
  }
  const rpc = (method: string, params: object = {}, more?: Headers) =>
    post({ jsonrpc: '2.0', id: 1, method, params }, more);
  const list = async (): Promise<any[]> => (await rpc('tools/list')).body.result.tools;
  const as = (more: Headers) => wireClient(url, { ...always, ...more });
  return {
    send,
    post,
    rpc,
    list,
    as,
    names: async () => (await list()).map(({ name }) => name),
    /** Answers the JSON-RPC response. */
    call: async (name: string, args: object = {}) =>
      (await rpc('tools/call', { name, arguments: args })).body,
    /** Answers the session id. */
    async initialize(capabilities: object = {}, protocolVersion = '2025-11-25') {
      const { headers } = await rpc('initialize', {
        protocolVersion,
        capabilities,
        clientInfo: { name: 'wire', version: '1' },
      });
      return headers.get('mcp-session-id')!;
    },
  };
}

/** An agent with these tools (ids, or whole selections), and a gateway key that may act for contacts. */
export async function addGateway(
  { api, url: origin }: Home,
  tools: (string | object)[],
  settings: object = {},
) {
  const agent = await api.create('/agents', {
    name: 'Support',
    slug: randomUUID(),
    tools: tools.map((tool) => (typeof tool === 'string' ? { toolId: tool } : tool)),
    ...settings,
  });
  const url = `${origin}/mcp/${agent.slug}`;
  async function addKey(fields: object = {}) {
    const made = await api.create('/api-keys', {
      name: 'Client',
      role: 'gateway',
      agentIds: [agent.id],
      ...fields,
    });
    const authorization = `Bearer ${made.key}`;
    return {
      ...wireClient(url, { authorization }),
      keyId: made.id as string,
      key: made.key as string,
      authorization,
    };
  }
  return { ...(await addKey({ mayActForContacts: true })), agent, url, addKey };
}

export async function addContact({ api }: Pick<Instance, 'api'>, sourceId: string = randomUUID()) {
  const { id } = await api.create('/contacts', { name: 'Customer', sourceId });
  return { id: id as string, sourceId, header: { 'x-contact-source-id': sourceId } };
}
