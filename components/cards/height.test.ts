import fc from 'fast-check';
import { expect, test } from 'vitest';
import { followReport, INITIAL_SIZING, MAX_HEIGHT, type Sizing } from './height';

/** Lets a card report after every resize, until the frame stops changing. */
function settle(start: Sizing, measure: (frame: number) => number) {
  let sizing = start;
  for (let resizes = 0; ; resizes++) {
    const next = followReport(sizing, measure(sizing.height));
    if (next.height === sizing.height) return { sizing: next, resizes };
    sizing = next;
  }
}

test('a card as high as its frame plus padding settles at once, and still follows real content', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 120 }), fc.integer({ min: 700, max: 1400 }), (padding, content) => {
      const empty = settle(INITIAL_SIZING, (frame) => frame + padding);
      expect(empty.resizes).toBeLessThanOrEqual(2);

      const filled = settle(empty.sizing, (frame) => Math.max(frame, content) + padding);
      expect(filled.resizes).toBeLessThanOrEqual(3);
      expect(filled.sizing.height).toBeGreaterThanOrEqual(content + padding);
    }),
  );
});

test('a list that gains equal rows is never cut short', () => {
  fc.assert(
    fc.property(fc.integer({ min: 10, max: 80 }), (row) => {
      let sizing = INITIAL_SIZING;
      for (let content = 220 + row; content < 1500; content += row) {
        sizing = followReport(sizing, content);
        expect(sizing.height - content).toBeGreaterThanOrEqual(0);
        expect(sizing.height - content).toBeLessThanOrEqual(4);
      }
    }),
  );
});

test('the height stays within bounds whatever is reported', () => {
  fc.assert(
    fc.property(fc.array(fc.option(fc.double(), { nil: undefined })), (reports) => {
      const { height } = reports.reduce(followReport, INITIAL_SIZING);
      expect(height).toBeGreaterThan(0);
      expect(height).toBeLessThanOrEqual(MAX_HEIGHT);
    }),
  );
});
