import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allowableOrigin, networkOrigin, safeLink } from './links';

test.each([
  ['https://user:secret@shop.example/a?b#c', 'https://shop.example/a?b#c'],
  [' HTTP://Shop.Example\n', 'http://shop.example/'],
  ['mailto:admin@example.com', 'mailto:admin@example.com'],
  ['tel:+15550100', 'tel:+15550100'],
  ['javascript:alert(1)', null],
  [' Java\tScript:alert(1)', null],
  ['data:text/html,hi', null],
  ['blob:https://shop.example/1', null],
  ['file:///etc/hosts', null],
  ['/settings', null],
  ['//shop.example', null],
  [undefined, null],
])('the link %j opens as %j', (url, expected) => {
  expect(safeLink(url)).toBe(expected);
});

test('no link keeps its credentials', () => {
  fc.assert(
    fc.property(fc.webUrl({ authoritySettings: { withUserInfo: true } }), (url) => {
      expect(new URL(safeLink(url)!)).toMatchObject({ username: '', password: '' });
    }),
  );
});

test.each([
  ['https://assets.example/app.js?key=1', 'https://assets.example'],
  ['wss://live.example:8443/feed', 'wss://live.example:8443'],
  ['eval', null],
  ['data:text/javascript,1', null],
])('the blocked address %j is named as %j', (url, expected) => {
  expect(networkOrigin(url)).toBe(expected);
});

test.each([
  ['https://CDN.example/', 'https://cdn.example'],
  ['https://cdn.example:8443', 'https://cdn.example:8443'],
  ['https://bücher.example', 'https://xn--bcher-kva.example'],
  ['https://*.example', null],
  ['https://cdn.example/path', null],
  ['https://user@cdn.example', null],
  ['http://cdn.example', null],
  ['wss://cdn.example', null],
])('%s can be allowed as %s', (text, origin) => {
  expect(allowableOrigin(text)).toBe(origin);
});
