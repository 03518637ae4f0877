import { StringDecoder } from 'node:string_decoder';
import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { createParser, type ParserCallbacks } from 'eventsource-parser';
import { protectIntegers } from '@/lib/platform/exact-json';
import type { Exchange } from '@/lib/platform/http/exchange';
import { NetworkError } from '@/lib/platform/http/network-error';
import { isObject } from '@/lib/platform/is-object';
import { hasTooManyContainers, LIMITS } from '@/lib/platform/limits';

const INTERNAL_ERROR = -32_603;
const CARRIES_DATA = ['"structuredContent"', '"inputSchema"'];
const NEEDS_NO_ENCODING = /^(?!=\?base64\?.*\?=$)[!-~]([\t -~]*[!-~])?$/;

/** The SDK drops a message with a stray or missing field in silence, and its call would then time out. */
function tidied(given: unknown): JSONRPCMessage | [] {
  if (!isObject(given)) return [];
  const { id, method, params, result, error } = given;
  if (typeof method === 'string') {
    return {
      jsonrpc: '2.0',
      method,
      ...(id != null && { id }),
      ...(isObject(params) && { params }),
    } as JSONRPCMessage;
  }
  if (isObject(result)) {
    if ('_meta' in result && !isObject(result['_meta'])) delete result['_meta'];
    return { jsonrpc: '2.0', id, result } as JSONRPCMessage;
  }
  if (!error || !('jsonrpc' in given || 'id' in given)) return [];
  const { code, message, data } = isObject(error)
    ? error
    : { code: undefined, message: error, data: undefined };
  const known = {
    code: Number.isSafeInteger(code) ? code : INTERNAL_ERROR,
    message: typeof message === 'string' ? message : '',
  };
  return { jsonrpc: '2.0', id, error: { ...known, data } } as JSONRPCMessage;
}

/** The messages in a body or an event, with long integers intact. None when it is not JSON-RPC. */
export function parseMessages(json: string): JSONRPCMessage[] {
  if (hasTooManyContainers(json)) {
    const limit = LIMITS.jsonContainers.toLocaleString('en');
    throw new NetworkError('too_large', `The reply is over the limit of ${limit} objects and arrays.`, true);
  }
  let parsed: unknown;
  try {
    parsed = JSON.parse(CARRIES_DATA.some((field) => json.includes(field)) ? protectIntegers(json) : json);
  } catch {
    return [];
  }
  return (Array.isArray(parsed) ? parsed : [parsed]).flatMap(tidied);
}

export function isEventStream(reply: Exchange): boolean {
  return /^text\/event-stream/i.test(reply.header('content-type') ?? '');
}

export async function readEvents(reply: Exchange, callbacks: ParserCallbacks): Promise<void> {
  const decoder = new StringDecoder();
  const parser = createParser(callbacks);
  let hasStarted = false;
  await reply.read((chunk) => {
    const text = decoder.write(chunk);
    parser.feed(hasStarted ? text : text.replace(/^\uFEFF/, ''));
    hasStarted ||= text !== '';
  });
  // Some servers end the stream without the blank line that ends its last event.
  parser.feed('\n\n');
}

/** A value for `Mcp-Name`, from revision 2026-07-28 on. */
export function encodeHeaderValue(value: string): string {
  return NEEDS_NO_ENCODING.test(value) ? value : `=?base64?${Buffer.from(value).toString('base64')}?=`;
}

export function decodeHeaderValue(value: string): string {
  const encoded = /^=\?base64\?((?:[\w+/]{4})*(?:[\w+/]{2}==|[\w+/]{3}=)?)\?=$/.exec(value)?.[1];
  return encoded === undefined ? value : Buffer.from(encoded, 'base64').toString();
}
