const MIN_HEIGHT = 24;
export const MAX_HEIGHT = 2000;
const PROBE = 4;

export interface Sizing {
  height: number;
  /** How far the last report was from the frame's height. */
  gap: number;
  /** How many reports in a row were that far from it. */
  repeats: number;
}

export const INITIAL_SIZING: Sizing = { height: 220, gap: 0, repeats: 0 };

/**
 * Follows a card's size report, unless the card is only echoing the frame.
 *
 * A card as high as `100vh` plus padding asks for the same few pixels more after every resize. So does a
 * list that gains one row at a time. To tell them apart, the second such report is granted with a few
 * pixels extra: only a card that measures the frame carries those into its third.
 */
export function followReport(sizing: Sizing, reported: number | undefined): Sizing {
  if (reported === undefined || !(reported > 0)) return sizing;
  const wanted = Math.ceil(reported);
  const gap = wanted - sizing.height;
  const repeated = gap !== 0 && sizing.gap !== 0 && Math.abs(gap - sizing.gap) <= 1;
  if (repeated && sizing.repeats > 0) return sizing;
  const height = Math.min(Math.max(wanted + (repeated ? PROBE : 0), MIN_HEIGHT), MAX_HEIGHT);
  return { height, gap, repeats: repeated ? 1 : 0 };
}
