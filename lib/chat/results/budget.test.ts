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

  it('keeps the latest pictures, up to what one request can carry', () => {
    const picture = { ...output('plan'), images: [{ mediaType: 'image/png', data: 'A'.repeat(5_000_000) }] };
    const fitted = fitOutputs(
      Array.from({ length: 5 }, () => [picture]),
      100_000,
    );
    expect(fitted.flat().map(({ images }) => images.length)).toEqual([0, 0, 1, 1, 1]);
  });

  it("leaves room for the user's own pictures, by number and by size", () => {
    const pictures = (count: number, length: number) =>
      Array.from({ length: count }, () => ({ mediaType: 'image/png', data: 'A'.repeat(length) }));
    const keptBeside = (count: number, length: number) =>
      fitOutputs(
        [[{ ...output('plan'), images: pictures(20, length) }]],
        100_000,
        pictures(count, length),
      )[0]![0]!.images.length;
    expect([keptBeside(8, 100), keptBeside(2, 5_000_000)]).toEqual([12, 1]);
  });

  it('fits any results, says which it cut, and keeps the start and the end of the latest', () => {
    const text = fc
      .tuple(fc.string({ unit: 'grapheme', minLength: 1 }), fc.nat(400))
      .map(([piece, times]) => `<${piece.repeat(times)}>`);
    const step = fc.array(
      fc.tuple(text, fc.nat(2)).map(([given, images]) => output(given, images)),
      { minLength: 1, maxLength: 3 },
    );
    fc.assert(
      fc.property(
        fc.array(step, { minLength: 1, maxLength: 3 }),
        fc.integer({ min: 400, max: 5000 }),
        (steps, budget) => {
          const fitted = fitOutputs(steps, budget);
          const [before, after] = [steps.flat(), fitted.flat()];
          const spent = sum(after.map((each) => estimateTokens(each.text) + 1200 * each.images.length));
          // A result that gets no room at all still costs its notice.
          expect(spent).toBeLessThanOrEqual(budget + 40 * after.length);
          expect(after.map(({ isCut }) => isCut)).toEqual(
            after.map((each, index) => each.text !== before[index]!.text),
          );
          for (const latest of fitted.at(-1)!)
            expect(latest.text).toMatch(/^(\[This result is incomplete.*\n)?<[^]*>$/);
        },
      ),
      { numRuns: 100 },
    );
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
