import { expect, test } from 'vitest';
import { commandWords, matchCommands } from './match-commands';

const ENTRIES = [
  { name: 'cancel_order', toolName: 'Shop', description: 'Cancel it and get a refund.' },
  { name: 'get_order_status', toolName: 'Shop', description: '' },
  { name: 'get', toolName: 'Files', description: '' },
];

test.each([
  ['/', ['cancel_order', 'get_order_status', 'get']],
  ['/get', ['get', 'get_order_status', 'cancel_order']],
  [' ／ＧＥＴ \n', ['get', 'get_order_status', 'cancel_order']],
  ['/shop status', ['get_order_status']],
  ['/usr/bin', []],
])('%j lists %j', (draft, names) => {
  expect(matchCommands(ENTRIES, commandWords(draft)!).map(({ name }) => name)).toEqual(names);
});

test.each(['', 'either/or', '/* a comment\nin pasted code */'])('%j is a message', (draft) => {
  expect(commandWords(draft)).toBeNull();
});
