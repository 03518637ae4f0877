import type { IncomingHttpHeaders } from 'node:http';
import { CLIENT_CAPABILITIES_META_KEY, PROTOCOL_VERSION_META_KEY } from '@modelcontextprotocol/client';
import { mirroredArguments } from '@/lib/mcp/param-headers';
import type { Question } from '@/lib/mcp/questions';
import { decodeHeaderValue } from '@/lib/mcp/wire';
import { isObject } from '@/lib/platform/is-object';
import type { Params, RpcRequest } from './messages';
import { CODES, RpcError } from './rpc-error';

export const MODERN_REVISION = '2026-07-28';
/** Newest first. These begin with `initialize` and have sessions. */
export const OLDER_REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26'];

export type QuestionMode = Question['mode'];

const mismatch = (why: string): RpcError => new RpcError(CODES.headerMismatch, why, 400);

/** The kinds of question that a client with these capabilities can put to its user. */
export function questionModes(capabilities: unknown): QuestionMode[] {
  const declared = isObject(capabilities) ? capabilities['elicitation'] : undefined;
  if (!isObject(declared)) return [];
  const modes = (['form', 'url'] as const).filter((mode) => declared[mode]);
  return modes.length > 0 ? modes : ['form'];
}

/** Checks a request's revision. Answers the capabilities that come with a 2026-07-28 request, or null for an older one. */
export function modernCapabilities(
  { method, params }: RpcRequest,
  headers: IncomingHttpHeaders,
): Params | null {
  const named = headers['mcp-protocol-version']?.toString();
  const meta = isObject(params['_meta']) ? params['_meta'] : {};
  const claimed = meta[PROTOCOL_VERSION_META_KEY];
  if (claimed === undefined && named !== MODERN_REVISION) {
    if (named && method !== 'initialize' && !OLDER_REVISIONS.includes(named)) throw unsupported(named);
    return null;
  }

  const capabilities = meta[CLIENT_CAPABILITIES_META_KEY];
  if (typeof claimed !== 'string' || !isObject(capabilities)) {
    const message = `From revision ${MODERN_REVISION} on, _meta must hold ${PROTOCOL_VERSION_META_KEY} and ${CLIENT_CAPABILITIES_META_KEY}.`;
    throw new RpcError(CODES.invalidParams, message, 400);
  }
  if (named !== undefined && named !== claimed)
    throw mismatch('MCP-Protocol-Version differs from the revision in _meta.');
  if (claimed !== MODERN_REVISION) throw unsupported(claimed);
  if (headers['mcp-method'] !== method) throw mismatch('Mcp-Method is missing, or differs from the method.');
  const name =
    method === 'tools/call' ? params['name'] : method === 'resources/read' ? params['uri'] : undefined;
  if (typeof name === 'string' && decodeHeaderValue(headers['mcp-name']?.toString() ?? '') !== name) {
    throw mismatch('Mcp-Name is missing, or differs from the name in params.');
  }
  return capabilities;
}

/** A proxy may have routed by `Mcp-Param-*` headers, so they must say what the arguments say. */
export function checkParamHeaders(schema: unknown, value: unknown, headers: IncomingHttpHeaders): void {
  for (const { header, value: argument } of mirroredArguments(schema, value)) {
    const given = headers[header.toLowerCase()]?.toString();
    const decoded = given === undefined ? undefined : decodeHeaderValue(given);
    if (
      typeof argument === 'number' ? !decoded || Number(decoded) !== argument : decoded !== String(argument)
    ) {
      throw mismatch(`${header} is missing, or differs from its argument.`);
    }
  }
}

function unsupported(requested: string): RpcError {
  const supported = [MODERN_REVISION, ...OLDER_REVISIONS];
  const message = `Unsupported protocol version. The gateway speaks ${supported.join(', ')}.`;
  return new RpcError(CODES.unsupportedRevision, message, 400, { supported, requested });
}
