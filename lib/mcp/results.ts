import { specTypeSchemas } from '@modelcontextprotocol/client';
import { withoutNullFields } from './nulls';
import type { CallResult } from './types';
import { isObject } from './wire';

type Block = CallResult['content'][number];
type Fields = Record<string, unknown>;

function isPlainText(block: unknown): block is Block {
  return (
    isObject(block) &&
    block.type === 'text' &&
    typeof block.text === 'string' &&
    Object.keys(block).length === 2
  );
}

function isBlock(block: unknown): block is Block {
  return !specTypeSchemas.ContentBlock['~standard'].validate(block).issues;
}

function mendBlock(given: unknown): Block {
  if (isPlainText(given)) return given;
  if (!isObject(given))
    return { type: 'text', text: typeof given === 'string' ? given : JSON.stringify(given) };

  const block = withoutNullFields(given);
  for (const field of ['resource', 'annotations'])
    if (field in block) block[field] = withoutNullFields(block[field]);
  const { annotations: _annotations, _meta, ...bare } = block;
  const sound = [block, bare].find(isBlock);
  if (sound) return sound;
  if (typeof given.text === 'string') return { type: 'text', text: given.text };
  // Its data is not quoted, since it may be base64 or a card's HTML.
  const kind = JSON.stringify(typeof given.type === 'string' ? given.type.slice(0, 40) : 'unknown');
  return { type: 'text', text: `[The server sent content of the type ${kind} that could not be read.]` };
}

/**
 * A server's result in the protocol's shape. The server tool has run by now, so a fault in one part costs
 * that part alone. The result must not be nested past the limit.
 */
export function mendResult(given: Fields): CallResult {
  const { content = [], isError, _meta, ...rest } = withoutNullFields(given);
  const blocks: unknown[] = Array.isArray(content) ? content : [content];
  return {
    content: blocks.filter((block) => block !== null).map(mendBlock),
    ...rest,
    ...(isError !== undefined && { isError: Boolean(isError) && isError !== 'false' }),
    ...(isObject(_meta) && { _meta }),
  };
}
