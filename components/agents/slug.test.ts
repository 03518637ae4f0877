import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createAgentSchema } from '@/lib/features/agents/schemas';
import { slugOf } from './slug';

it.each([
  ['  Order assistant ', 'order-assistant'],
  ['Café & Bar #2', 'cafe-bar-2'],
  ['ＦＡＱ', 'faq'],
  ['営業部', 'agent'],
  [' ', ''],
])('turns %j into %j', (name, slug) => {
  expect(slugOf(name)).toBe(slug);
});

it('gives every name a slug that can be saved', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 100, size: 'max' }), (name) => {
      fc.pre(name.trim() !== '');
      expect(createAgentSchema.shape.slug.parse(slugOf(name))).toBe(slugOf(name));
    }),
  );
});
