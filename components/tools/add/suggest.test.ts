import fc from 'fast-check';
import { expect, it } from 'vitest';
import { suggestNames } from './suggest';

it.each([
  ['orders-mcp-server', 'https://example.com/mcp', 'Orders', 'orders'],
  ['mcp-servers/everything', 'https://example.com/mcp', 'Everything', 'everything'],
  ['Ticket Desk', 'https://example.com/mcp', 'Ticket Desk', 'ticket_desk'],
  ['倉庫', 'https://example.com/mcp', '倉庫', ''],
  ['MCP Server', ' mcp.example.com/mcp ', 'Example', 'example'],
  [undefined, 'http://127.0.0.1:3000/mcp', '127.0.0.1', ''],
  [undefined, '', '', ''],
])('names %j at %j', (serverName, url, displayName, name) => {
  expect(suggestNames(serverName, url)).toEqual({ displayName, name });
});

it('suggests only what can be saved', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 200 }), (serverName) => {
      const { displayName, name } = suggestNames(serverName, 'https://example.com/mcp');
      expect(displayName.trim()).not.toBe('');
      expect(displayName.length).toBeLessThanOrEqual(100);
      expect(name).toMatch(/^[a-z0-9_]{0,24}$/);
    }),
  );
});
