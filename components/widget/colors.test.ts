import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contrast, mix, parseColor, readableShade, textOn } from './colors';
import { HARDEST_BACKGROUND } from './use-look';

const anyColor = fc
  .integer({ min: 0, max: 0xff_ff_ff })
  .map((value) => `#${value.toString(16).padStart(6, '0')}`);

test('contrast is as WCAG defines it', () => {
  expect(contrast('#000000', '#ffffff')).toBeCloseTo(21);
  expect(contrast('#ffffff', '#767676')).toBeCloseTo(4.54, 2);
});

test('text can be read on any colour, also under the pointer', () => {
  fc.assert(
    fc.property(anyColor, (color) => {
      const text = textOn(color);
      for (const background of [color, mix(color, textOn(text), 0.12)])
        expect(contrast(text, background)).toBeGreaterThanOrEqual(4.5);
    }),
  );
});

test.each(Object.values(HARDEST_BACKGROUND))(
  'any colour has a shade that can be read on %s',
  (background) => {
    expect(readFileSync('app/globals.css', 'utf8')).toContain(`--muted: ${background};`);
    fc.assert(
      fc.property(anyColor, (color) => {
        expect(contrast(readableShade(color, background), background)).toBeGreaterThanOrEqual(4.5);
      }),
    );
  },
);

test('a colour that can be read already is left alone', () => {
  expect(readableShade('#1d4ed8', '#ffffff')).toBe('#1d4ed8');
});

test.each([
  [' #0F766E\n', '#0f766e'],
  ['f80', '#ff8800'],
  ['#12345', null],
  ['#fff;color:red', null],
])('%j is read as %s', (text, color) => expect(parseColor(text)).toBe(color));
