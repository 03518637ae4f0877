import { SERVER_INFO_META_KEY } from '@modelcontextprotocol/client';
import { VERSION } from '@/lib/platform/package';
import { printTools } from './catalog';
import type { ClientSessions } from './client-sessions';
import type { Exchange } from './exchange';
import type { RpcRequest } from './messages';
import { printResource, printResources } from './resources';
import { printResult, type Printed } from './responder';
import { MODERN_REVISION, OLDER_REVISIONS, questionModes } from './revisions';
import { CODES, RpcError } from './rpc-error';
import type { ToolCalls } from './tool-calls';

const CAPABILITIES = {
  tools: {},
  resources: {},
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
};
/** What a client gets depends on its key and contact, and an admin's change holds at once. */
const NOT_CACHED = '"ttlMs":0,"cacheScope":"private",';

interface Services {
  sessions: ClientSessions;
  toolCalls: ToolCalls;
}

const serverInfo = ({ agent }: Exchange): object => ({
  name: `patchbay-${agent.slug}`,
  title: agent.name,
  version: VERSION,
});

/** Results stay printed text all the way, so that a large one is not printed twice. Null means no response. */
export async function answer(
  exchange: Exchange,
  request: RpcRequest,
  services: Services,
): Promise<Printed | null> {
  const isCall = request.method === 'tools/call';
  const json = await (isCall
    ? services.toolCalls.call(exchange, request)
    : describe(exchange, request, services));
  if (json === null) return exchange.responder.leaveUnanswered();
  const needsType = exchange.isModern && !json.startsWith('{"resultType"');
  return printResult(
    request.id,
    json,
    needsType ? `"resultType":"complete",${isCall ? '' : NOT_CACHED}` : '',
  );
}

function describe(
  exchange: Exchange,
  { method, params }: RpcRequest,
  { sessions }: Services,
): Promise<string> | string {
  const { isModern } = exchange;
  if (method === 'tools/list') return printTools(exchange);
  if (method === 'resources/list') return printResources(exchange);
  if (method === 'resources/templates/list') return '{"resourceTemplates":[]}';
  if (method === 'resources/read') return printResource(exchange, params['uri']);
  if (method === 'ping' && !isModern) return '{}';
  if (method === 'initialize' && !isModern) {
    const protocolVersion =
      OLDER_REVISIONS.find((known) => known === params['protocolVersion']) ?? OLDER_REVISIONS[0];
    exchange.responder.response.setHeader(
      'mcp-session-id',
      sessions.start(exchange, questionModes(params['capabilities'])),
    );
    return JSON.stringify({ protocolVersion, capabilities: CAPABILITIES, serverInfo: serverInfo(exchange) });
  }
  if (method === 'server/discover' && isModern) {
    const _meta = { [SERVER_INFO_META_KEY]: serverInfo(exchange) };
    return JSON.stringify({
      supportedVersions: [MODERN_REVISION, ...OLDER_REVISIONS],
      capabilities: CAPABILITIES,
      _meta,
    });
  }
  throw new RpcError(CODES.methodNotFound, 'Method not found', isModern ? 404 : 200);
}
