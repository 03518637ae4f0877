import { estimateTokenCount } from 'tokenx';

const SAMPLES = 32;
const SAMPLE_LENGTH = 512;
// The estimator counts runs of spaces as free, which no tokenizer does.
const MAX_CHARACTERS_PER_TOKEN = 8;
const GAP = '\n[…]\n';

/** Long text is estimated from evenly spread samples, so that the cost does not grow with its length. */
export function estimateTokens(text: string): number {
  const floor = text.length / MAX_CHARACTERS_PER_TOKEN;
  if (text.length <= SAMPLES * SAMPLE_LENGTH) return Math.ceil(Math.max(estimateTokenCount(text), floor));
  const stride = text.length / SAMPLES;
  let sampled = 0;
  for (let index = 0; index < SAMPLES; index++) {
    sampled += estimateTokenCount(text.slice(index * stride, index * stride + SAMPLE_LENGTH));
  }
  return Math.ceil(Math.max((sampled * stride) / SAMPLE_LENGTH, floor));
}

function takeTokens(take: (length: number) => string, tokens: number): string {
  let piece = take(tokens * MAX_CHARACTERS_PER_TOKEN);
  for (let count = estimateTokens(piece); count > tokens; count = estimateTokens(piece)) {
    piece = take(Math.floor(piece.length * Math.min(tokens / count, 0.98)));
  }
  return piece;
}

const headOf = (text: string, length: number): string => text.slice(0, length);
const tailOf = (text: string, length: number): string => text.slice(Math.max(text.length - length, 0));

/** The first and the last half of the budget. Text that fits comes back as it is. */
export function cutToTokens(text: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text;
  const half = Math.max(Math.floor(tokens / 2), 0);
  const head = takeTokens((length) => headOf(text, length), half);
  const rest = text.slice(head.length);
  return (head + GAP + takeTokens((length) => tailOf(rest, length), half)).toWellFormed();
}

export function cutToLength(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  return (headOf(text, half) + GAP + tailOf(text, half)).toWellFormed();
}

/** Splits a budget evenly, and hands what the small needs leave over to the large ones. */
export function shareBudget(needs: readonly number[], budget: number): number[] {
  const shares = needs.map(() => 0);
  let left = Math.max(budget, 0);
  const smallestFirst = [...needs.entries()].sort(([, a], [, b]) => a - b);
  for (const [served, [index, need]] of smallestFirst.entries()) {
    const share = Math.min(need, Math.floor(left / (needs.length - served)));
    shares[index] = share;
    left -= share;
  }
  return shares;
}
