import type { ModelImage } from './images';
import { cutToTokens, estimateTokens, shareBudget } from './tokens';

export interface ModelOutput {
  text: string;
  images: ModelImage[];
  isCut: boolean;
}

const IMAGE_TOKENS = 1200;
/** In one request. With more, Anthropic takes none that is over 2,000 pixels a side. */
const MAX_IMAGES = 20;
/** Of base64 in one request. Google takes 20 MB in all, and the others more. */
const MAX_IMAGES_LENGTH = 16_000_000;
/** A result this short costs no more than the notice that would replace it. */
const NOTICE_TOKENS = 40;
const CUT_NOTICE = '[This result is incomplete: it was too long, so only its start and its end follow.]';
const GAVE_WAY_NOTICE = '[This earlier result was removed to make room. The call itself did run.]';

function needOf(output: ModelOutput): number {
  return (
    estimateTokens(output.text) + output.images.length * IMAGE_TOKENS + (output.isCut ? NOTICE_TOKENS : 0)
  );
}

function fit(output: ModelOutput, share: number, isLatest: boolean): ModelOutput {
  const textTokens = estimateTokens(output.text);
  const roomForImages = share - Math.min(textTokens, share / 2);
  const images = output.images.slice(0, Math.floor(roomForImages / IMAGE_TOKENS));
  const room = share - images.length * IMAGE_TOKENS;
  if (!output.isCut && textTokens <= Math.max(room, NOTICE_TOKENS)) return { ...output, images };
  if (!isLatest && room < 2 * NOTICE_TOKENS) return { text: GAVE_WAY_NOTICE, images, isCut: true };
  return { text: `${CUT_NOTICE}\n${cutToTokens(output.text, room - NOTICE_TOKENS)}`, images, isCut: true };
}

/**
 * The results of one step share the budget. Each earlier step gets what the later ones leave. The user's own
 * pictures, `attached`, count against the request's limits first.
 */
export function fitOutputs(
  steps: readonly ModelOutput[][],
  budget: number,
  attached: readonly ModelImage[] = [],
): ModelOutput[][] {
  let tokensLeft = budget;
  let imagesLeft = MAX_IMAGES - attached.length;
  let lengthLeft = attached.reduce((left, { data }) => left - data.length, MAX_IMAGES_LENGTH);
  const latest = steps.findLast((outputs) => outputs.length > 0);
  return steps
    .toReversed()
    .map((step) => {
      const outputs = step.map((output) => {
        const images = output.images.filter(
          ({ data }) => --imagesLeft >= 0 && (lengthLeft -= data.length) >= 0,
        );
        return { ...output, images };
      });
      const shares = shareBudget(outputs.map(needOf), tokensLeft);
      for (const share of shares) tokensLeft -= share;
      return outputs.map((output, index) => fit(output, shares[index] ?? 0, step === latest));
    })
    .reverse();
}
