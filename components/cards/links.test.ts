import fc from 'fast-check';
import { expect, test } from 'vitest';
import { networkOrigin, safeLink } from './links';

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
