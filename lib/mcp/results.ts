import { specTypeSchemas } from '@modelcontextprotocol/client';
import { isObject } from '@/lib/platform/is-object';
import { withoutNullFields } from './nulls';
import type { CallResult } from './types';

type Block = CallResult['content'][number];
type Fields = Record<string, unknown>;

// Checking a block holds up every other call, and a faulty one the most.
const MAX_CHECKED = 10_000;
const MAX_FAULTY = 500;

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

function soundBlock(given: unknown): Block | undefined {
  if (!isObject(given)) return undefined;
  const block = withoutNullFields(given);
  for (const field of ['resource', 'annotations'])
    if (field in block) block[field] = withoutNullFields(block[field]);
  const { annotations: _annotations, _meta, ...bare } = block;
  return [block, bare].find(isBlock);
}

function standInFor(given: unknown): Block {
  if (!isObject(given))
    return { type: 'text', text: typeof given === 'string' ? given : JSON.stringify(given) };
  if (typeof given.text === 'string') return { type: 'text', text: given.text };
  // Its data is not quoted, since it may be base64 or a card's HTML.
  const kind = JSON.stringify(typeof given.type === 'string' ? given.type.slice(0, 40) : 'unknown');
  return { type: 'text', text: `[The server sent content of the type ${kind} that could not be read.]` };
}

function mendBlocks(blocks: unknown[]): Block[] {
  const mended: Block[] = [];
  let [checked, faulty] = [0, 0];
  for (const [index, given] of blocks.entries()) {
    if (given === null) continue;
    if (isPlainText(given)) mended.push(given);
    else if (++checked > MAX_CHECKED || faulty === MAX_FAULTY) {
      const text = `[The server sent ${blocks.length - index} more content blocks, which are over the limit and left out.]`;
      return [...mended, { type: 'text', text }];
    } else {
      const sound = soundBlock(given);
      faulty += Number(!sound);
      mended.push(sound ?? standInFor(given));
    }
  }
  return mended;
}

/**
 * A server's result in the protocol's shape. The server tool has run by now, so a fault in one part costs
 * that part alone. The result must not be nested past the limit.
 */
export function mendResult(given: Fields): CallResult {
  const { content = [], isError, _meta, ...rest } = withoutNullFields(given);
  const blocks: unknown[] = Array.isArray(content) ? content : [content];
  return {
    content: mendBlocks(blocks),
    ...rest,
    ...(isError !== undefined && { isError: Boolean(isError) && isError !== 'false' }),
    ...(isObject(_meta) && { _meta }),
  };
}
