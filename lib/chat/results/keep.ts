import type { CallResult } from '@/lib/mcp/types';
import { isCardBlock, isReadable, payloadOf, type Block } from './model-text';
import { cutToLength, shareBudget } from './tokens';

const MAX_BLOCKS = 1000;
const MAX_TEXT_LENGTH = 512 * 1024;
const MAX_BINARY_LENGTH = 8 * 1024 * 1024;
const MAX_STRUCTURED_LENGTH = 4 * 1024 * 1024;

function withText(block: Block, text: string): Block {
  if (block.type === 'resource') return { ...block, resource: { ...block.resource, text } };
  return block.type === 'text' ? { ...block, text } : block;
}

/** What a conversation keeps of a result. A card's HTML is stored apart, once. */
export function keepResult(result: CallResult): { result: CallResult; isCut: boolean } {
  const all = result.content.filter((block) => !isCardBlock(block));
  const blocks = all.slice(0, MAX_BLOCKS);
  const lengths = blocks.map((block) => (isReadable(block) ? payloadOf(block).length : 0));
  const shares = shareBudget(lengths, MAX_TEXT_LENGTH);
  let binaryLeft = MAX_BINARY_LENGTH;

  const content = blocks.flatMap((block, index) => {
    const payload = payloadOf(block);
    const share = shares[index] ?? 0;
    if (isReadable(block))
      return payload.length > share ? withText(block, cutToLength(payload, share)) : block;
    if (payload.length > binaryLeft) return [];
    binaryLeft -= payload.length;
    return block;
  });

  const fits = JSON.stringify({ ...result, content: [] }).length <= MAX_STRUCTURED_LENGTH;
  return {
    result: fits ? { ...result, content } : { content, isError: result.isError },
    isCut: !fits || all.some((block, index) => block !== content[index]),
  };
}
