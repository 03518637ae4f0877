import fc from 'fast-check';
import { estimateTokenCount } from 'tokenx';
import { describe, expect, it } from 'vitest';
import { fitOutputs, type ModelOutput } from './budget';
import { cutToTokens, estimateTokens, shareBudget } from './tokens';

const output = (text: string, images = 0): ModelOutput => ({
  text,
  isCut: false,
  images: Array.from({ length: images }, () => ({ mediaType: 'image/png', data: '' })),
});
const words = (count: number): string => `first ${'word '.repeat(count)}last`;
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

describe('cutToTokens', () => {
  it('keeps the start and the end of 6 MB, within the budget', () => {
    const cut = cutToTokens(words(1_200_000), 8000);
    expect(cut).toMatch(/^first word .*\n\[…\]\n.* word last$/);
    expect(estimateTokenCount(cut)).toBeGreaterThan(7000);
    expect(estimateTokenCount(cut)).toBeLessThan(8400);
  });

  it('fits any text, and never leaves half a character', () => {
    fc.assert(
      fc.property(
        fc.string({ unit: 'grapheme', minLength: 1 }),
        fc.nat(300),
        fc.nat(200),
        (piece, times, tokens) => {
          const cut = cutToTokens(piece.repeat(times), tokens);
          expect(cut.isWellFormed()).toBe(true);
          expect(estimateTokens(cut)).toBeLessThanOrEqual(tokens + 10);
        },
      ),
    );
  });

  it('does not count spaces as free', () => {
    expect(cutToTokens(' '.repeat(1e6), 100).length).toBeLessThan(1000);
  });
});

describe('shareBudget', () => {
  it('spends no more than the budget, gives nobody more than they need, and wastes nothing', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(1000)), fc.nat(3000), (needs, budget) => {
        const shares = shareBudget(needs, budget);
        expect(shares.every((share, index) => share <= needs[index]!)).toBe(true);
        expect(sum(shares)).toBeLessThanOrEqual(budget);
        expect(sum(shares)).toBeGreaterThanOrEqual(Math.min(sum(needs), budget) - needs.length);
      }),
    );
  });
});

describe('fitOutputs', () => {
  it('leaves what fits untouched', () => {
    const steps = [[output(words(100))], [output(words(100), 1)]];
    expect(fitOutputs(steps, 2000)).toEqual(steps);
  });

  it('shares the budget within a step', () => {
    const [small, first, second] = fitOutputs(
      [[output('fine'), output(words(5000)), output(words(9000))]],
      1000,
    )[0]!;
    expect(small).toEqual(output('fine'));
    for (const large of [first!, second!]) {
      expect(large.text).toMatch(/^\[This result is incomplete.*\nfirst [^]* last$/);
      expect(estimateTokens(large.text)).toBeGreaterThan(400);
      expect(estimateTokens(large.text)).toBeLessThanOrEqual(500);
    }
  });

  it('makes old results give way to new ones', () => {
    const steps = [[output(words(600), 1)], [output('short')], [output(words(600))], [output(words(600))]];
    const [oldest, short, older, latest] = fitOutputs(steps, 1000).flat();
    expect(latest).toEqual(output(words(600)));
    expect(older!.text).toMatch(/^\[This result is incomplete/);
    expect(short).toEqual(output('short'));
    expect(oldest).toEqual({ text: expect.stringMatching(/removed to make room/), images: [], isCut: true });
  });
});
