import type { IncomingMessage } from 'node:http';
import { parseExact } from '@/lib/platform/exact-json';
import { isObject } from '@/lib/platform/is-object';
import { formatBytes, hasTooManyContainers, LIMITS } from '@/lib/platform/limits';
import { CODES, refusal, RpcError } from './rpc-error';

export type RequestId = string | number;
export type Params = Record<string, unknown>;

export interface RpcRequest {
  id: RequestId;
  method: string;
  params: Params;
}

export type Inbound =
  | ({ kind: 'request' } & RpcRequest)
  | { kind: 'notification'; method: string; params: Params }
  | { kind: 'response'; id: unknown; result: unknown };

/** The arguments, and room for what goes around them. */
const BODY_BYTES = LIMITS.argumentBytes + 64 * 1024;
const BATCH_SIZE = 100;
const utf8 = new TextDecoder('utf-8', { fatal: true });

const invalid = (why: string): RpcError => new RpcError(CODES.invalidRequest, why, 400);
const tooLarge = (limit: string): RpcError => refusal(413, `The request is over the limit of ${limit}.`);

export function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    const refuse = (): void => {
      chunks.length = 0;
      reject(tooLarge(formatBytes(LIMITS.argumentBytes)));
    };
    if (Number(request.headers['content-length']) > BODY_BYTES) return refuse();
    request
      .on('data', (chunk: Buffer) => ((bytes += chunk.length) > BODY_BYTES ? refuse() : chunks.push(chunk)))
      .on('end', () => resolve(chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks)))
      .on('error', () => reject(invalid('The request ended early.')));
  });
}

/** An array is a batch, which revision 2025-03-26 allows. */
export function parseBody(body: Buffer): Inbound | Inbound[] {
  let parsed: unknown;
  try {
    const json = utf8.decode(body);
    if (hasTooManyContainers(json))
      throw tooLarge(`${LIMITS.jsonContainers.toLocaleString('en')} objects and arrays`);
    parsed = parseExact(json);
  } catch (error) {
    throw error instanceof RpcError
      ? error
      : new RpcError(CODES.parse, 'The request is not JSON in UTF-8.', 400);
  }
  if (!Array.isArray(parsed)) return inbound(parsed);
  if (parsed.length === 0 || parsed.length > BATCH_SIZE)
    throw invalid(`A batch holds 1 to ${BATCH_SIZE} messages.`);
  return parsed.map(inbound);
}

function inbound(message: unknown): Inbound {
  if (!isObject(message) || message['jsonrpc'] !== '2.0')
    throw invalid('This is not a JSON-RPC 2.0 message.');
  const { id, method, result } = message;
  const params = message['params'] ?? {};
  if (method === undefined && ('result' in message || 'error' in message))
    return { kind: 'response', id, result };
  if (typeof method !== 'string') throw invalid('The message has no method.');
  if (!isObject(params)) throw invalid('params must be an object.');
  if (id === undefined) return { kind: 'notification', method, params };
  if (typeof id !== 'string' && typeof id !== 'number') throw invalid('id must be a string or a number.');
  return { kind: 'request', id, method, params };
}
