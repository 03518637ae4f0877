import { isDeepStrictEqual } from 'node:util';
import type { CallResult, ServerToolDefinition } from '@/lib/mcp/types';
import { parseExact, restoreIntegers } from '@/lib/platform/exact-json';
import { isObject } from '@/lib/platform/is-object';
import { mismatchOf } from './output-schema';

export type Block = CallResult['content'][number];

const DATA_URL = /(data:[\w.+/-]{1,100};base64,)[A-Za-z0-9+/=]+/g;
const LEFT_OUT = '[left out]';
const MIN_PAYLOAD_LENGTH = 32;

export function isCardBlock(block: Block): boolean {
  if (block.type !== 'resource') return false;
  return block.resource.uri.startsWith('ui://') || !!block.resource.mimeType?.includes('profile=mcp-app');
}

/** The base64 or the embedded text that a block carries. */
export function payloadOf(block: Block): string {
  if (block.type === 'resource') return 'text' in block.resource ? block.resource.text : block.resource.blob;
  if (block.type === 'image' || block.type === 'audio') return block.data;
  return block.type === 'text' ? block.text : '';
}

export function isReadable(block: Block): boolean {
  return block.type === 'text' || (block.type === 'resource' && 'text' in block.resource);
}

function describeBlock(block: Block): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'image':
    case 'audio':
      return `[${block.type}: ${block.mimeType}]`;
    case 'resource_link':
      return [`[link: ${block.name}, ${block.uri}]`, block.description].filter(Boolean).join(' ');
    case 'resource':
      return 'text' in block.resource
        ? `[resource: ${block.resource.uri}]\n${block.resource.text}`
        : `[file: ${block.resource.uri}, ${block.resource.mimeType ?? 'unknown type'}]`;
    default:
      return '[content of an unknown kind]';
  }
}

function says(text: string, value: unknown): boolean {
  if (text === value) return true;
  try {
    return isDeepStrictEqual(parseExact(text), value);
  } catch {
    return false;
  }
}

/** Servers repeat the structured value as text, and some wrap a plain value as `{result}` to have one. */
function isRepeated(structured: unknown, texts: string[]): boolean {
  const [key, ...otherKeys] = isObject(structured) ? Object.keys(structured) : [];
  const isWrapper = isObject(structured) && otherKeys.length === 0 && (key === 'result' || key === 'content');
  const values = isWrapper ? [structured, structured[key]] : [structured];
  return texts.some((text) => values.some((value) => says(text, value)));
}

function describeStructured(result: CallResult, definition: ServerToolDefinition, texts: string[]): string[] {
  const structured = result.structuredContent;
  if (structured === undefined || structured === null) return [];
  const unreadable = result.content.filter((block) => isCardBlock(block) || !isReadable(block));
  const payloads = new Set<unknown>(
    unreadable.map(payloadOf).filter((payload) => payload.length >= MIN_PAYLOAD_LENGTH),
  );
  const json = (): string =>
    restoreIntegers(
      JSON.stringify(structured, (_key, value: unknown) => (payloads.has(value) ? LEFT_OUT : value)),
    );

  const schema = result.isError ? undefined : definition.outputSchema;
  const mismatch = schema ? mismatchOf(structured, schema) : null;
  if (mismatch === null) return isRepeated(structured, texts) ? [] : [json()];
  const note = `[The call ran, but its structured result does not match the declared output schema, so do not rely on it: ${mismatch}]`;
  return texts.length > 0 ? [note] : [note, json()];
}

/** A result as the model reads it: each piece of data once, and no card HTML, `_meta` or base64. */
export function modelTextOf(result: CallResult, definition: ServerToolDefinition): string {
  const blocks = result.content.filter((block) => !isCardBlock(block));
  const texts = blocks.filter(isReadable).map(payloadOf).filter(Boolean);
  const text = [...blocks.map(describeBlock), ...describeStructured(result, definition, texts)]
    .filter(Boolean)
    .join('\n')
    .replace(DATA_URL, (url, start: string) =>
      url.length > start.length + MIN_PAYLOAD_LENGTH ? start + LEFT_OUT : url,
    )
    .toWellFormed();
  if (result.isError) return `[The server reported an error (isError: true)]\n${text}`.trimEnd();
  return text || '[The call succeeded and returned no content]';
}

/** What the model reads when a call got no answer. */
export function failureText(details: string): string {
  return `MCP tool execution error\n MCP Tool Execution Error: ${details}`;
}
