import fc from 'fast-check';
import { expect, test } from 'vitest';
import { siteOrigin } from './origins';

function originOrNull(text: string): string | null {
  try {
    return siteOrigin(text, 'field');
  } catch (error) {
    if ((error as Error).name !== 'PatchbayError') throw error;
    return null;
  }
}

test.each([
  ['shop.example.com', 'https://shop.example.com'],
  ['https://shop.example.com:443/', 'https://shop.example.com'],
  ['https://bücher.example:8443/a#b', 'https://xn--bcher-kva.example:8443'],
  ['http://127.0.0.1:3200', 'http://127.0.0.1:3200'],
  ['http://shop.localhost:3200', 'http://shop.localhost:3200'],
  ['localhost:5173', 'http://localhost:5173'],
  ['https://localhost:5173', 'https://localhost:5173'],
  ['http://localhost.example.com', null],
  ['https://user:secret@example.com', null],
  ['blob:https://example.com/1', null],
  ['file:///index.html', null],
  ["'self'", null],
])('%s gives %s', (text, origin) => expect(originOrNull(text)).toBe(origin));

test('whatever is accepted is one source of a policy, and is accepted again as itself', () => {
  const part = fc.oneof(
    fc.string(),
    fc.constantFrom('https://', 'a.example', '*', ';', ',', ':80', '%20', '/'),
  );
  fc.assert(
    fc.property(
      fc.oneof(
        fc.webUrl(),
        fc.array(part).map((parts) => parts.join('')),
      ),
      (text) => {
        const origin = originOrNull(text);
        fc.pre(origin !== null);
        expect(origin).toMatch(/^https?:\/\/[\w.:-]+$/);
        expect(originOrNull(origin!)).toBe(origin);
      },
    ),
  );
});
