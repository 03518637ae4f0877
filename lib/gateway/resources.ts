import { isPatchbayError } from '@/lib/platform/errors';
import { ownUri, publicUri, withPublicUris } from './card-uris';
import { gather, offered } from './catalog';
import { askerOf, type Exchange } from './exchange';
import { CODES, RpcError } from './rpc-error';

const CARD_TYPE = 'text/html;profile=mcp-app';

export async function printResources(exchange: Exchange): Promise<string> {
  const cards = offered(await gather(exchange), exchange.agent).flatMap(({ target, entry, modelName }) =>
    entry.cardUri
      ? {
          uri: publicUri(target.id, entry.cardUri),
          name: modelName,
          description: `The card of ${modelName}.`,
          mimeType: CARD_TYPE,
        }
      : [],
  );
  return JSON.stringify({ resources: [...new Map(cards.map((card) => [card.uri, card])).values()] });
}

/** Cards only. A server's other resources are covered by no allowlist, so they stay closed. */
export async function printResource(exchange: Exchange, uri: unknown): Promise<string> {
  if (typeof uri !== 'string') throw new RpcError(CODES.invalidParams, 'uri must be a string.');
  const { runtime, key, agent, isModern } = exchange;
  const notFound = (why: string): RpcError =>
    new RpcError(isModern ? CODES.invalidParams : CODES.resourceNotFound, why, 200, { uri });
  const tools = agent.tools.filter(({ serverTools }) => serverTools?.length !== 0);
  // A card may ask for a resource by the server's own URI, which is clear enough where there is one server.
  const tool = tools.find(({ toolId }) => ownUri(toolId, uri)) ?? (tools.length === 1 ? tools[0] : undefined);
  const target = tool && (await runtime.targets.get(key.organizationId, tool.toolId));
  if (!target || !uri.startsWith('ui://'))
    throw notFound('There is no such resource. The gateway serves only the cards of this agent’s tools.');
  try {
    const caller = { ...askerOf(exchange), actorId: key.id, source: 'gateway' } as const;
    const read = await runtime.calls.readResource(target, caller, ownUri(target.id, uri) ?? uri);
    return withPublicUris(target.id, JSON.stringify(read));
  } catch (error) {
    if (!isPatchbayError(error)) throw error;
    const isAbsent = error.code === 'TOOL_NOT_ALLOWED' || error.data?.['cause'] === 'application';
    throw isAbsent ? notFound(error.message) : new RpcError(CODES.internal, error.message);
  }
}
