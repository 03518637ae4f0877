import fc from 'fast-check';
import { createTranslator } from 'next-intl';
import { expect, test } from 'vitest';
import english from '@/messages/en/errors.json';
import { createReword } from './reword';
import { createReader } from './sentences';

const read = createReader(english);
const bracketed = Object.fromEntries(Object.entries(english).map(([key, text]) => [key, `「${text}」。`]));
const reword = createReword('ja', bracketed);

test('words each sentence, and keeps its values', () => {
  expect(reword('The tool "Acme Inc. <b>{x}</b>" is switched off. Try again.')).toBe(
    '「The tool "Acme Inc. <b>{x}</b>" is switched off.」。「Try again.」。',
  );
  expect(reword('tools.0.name: Enter a name. slug: Enter a slug.')).toBe(
    'tools.0.name: 「Enter a name.」。slug: 「Enter a slug.」。',
  );
});

test("leaves a server's words alone, even where they sound like Patchbay's", () => {
  expect(reword('https://a.example answered with MCP error -32000. It said: Try again. Check the URL.')).toBe(
    '「https://a.example answered with MCP error -32000.」。「It said: Try again. Check the URL.」。',
  );
  expect(reword('https://a.example gave no token: invalid_grant (Expired. Try again.).')).toBe(
    '「https://a.example gave no token: invalid_grant (Expired. Try again.).」。',
  );
  for (const foreign of ['Out of stock. Try again.', 'The database refused the connection.', ''])
    expect(reword(foreign)).toBe(foreign);
  expect(reword('Try again. Out of stock.')).toBe('「Try again.」。Out of stock.');
});

test('finds the templates that any message was made of', () => {
  const t = createTranslator({ locale: 'en', messages: english as Record<string, string> });
  const say = (key: string, value: string) => {
    const names = [...(t.raw(key) as string).matchAll(/\{(\w+)\}/g)].map(([, name]) => name!);
    return t(key, Object.fromEntries(names.map((name) => [name, value])));
  };
  const keysIn = (text: string) => read(text).sentences.map(({ key }) => key);
  for (const key of Object.keys(english)) expect(keysIn(say(key, '7'))).toEqual([key]);

  // One that ends in a quotation takes the rest, and one with a lone quotation mark would pair it with the next.
  const whole = Object.entries(english).filter(
    ([, text]) => text.endsWith('.') && text.split('"').length % 2,
  );
  const keys = fc.array(fc.constantFrom(...whole.map(([key]) => key)), { maxLength: 4 });
  fc.assert(
    fc.property(keys, fc.nat(), (chosen, value) => {
      expect(keysIn(chosen.map((key) => say(key, String(value))).join(' '))).toEqual(chosen);
    }),
  );
});

test('gives back a long text that is not its own', () => {
  for (const piece of ['"', '(', '. ', 'a', ' is not ']) {
    const text = piece.repeat(100_000);
    expect(reword(text) === text).toBe(true);
  }
});
