import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMcpJson } from './mcp-json';

test('every dialect gives the same server', () => {
  const dialect = fc.record({
    holder: fc.constantFrom('mcpServers', 'servers'),
    urlKey: fc.constantFrom('url', 'serverUrl', 'httpUrl'),
    type: fc.constantFrom(
      '',
      '"type": "http",',
      '"type": "streamable-http",',
      '"type": "streamableHttp",',
      '"type": "HTTP",',
    ),
    comment: fc.constantFrom('', '// a note', '/* a note */'),
    comma: fc.constantFrom('', ','),
    lineEnd: fc.constantFrom('\n', '\r\n'),
    start: fc.constantFrom('', '\uFEFF', '  \n'),
  });
  fc.assert(
    fc.property(dialect, ({ holder, urlKey, type, comment, comma, lineEnd, start }) => {
      const lines = [
        `{ ${comment}`,
        `"${holder}": { "crm": { ${type}`,
        `"${urlKey}": "https://a.example//mcp",`,
        `"headers": {"X-Key": "a//b"}${comma} }${comma} } }`,
      ];
      expect(readMcpJson(start + lines.join(lineEnd))).toEqual([
        { name: 'crm', url: 'https://a.example//mcp', headers: { 'X-Key': 'a//b' } },
      ]);
    }),
  );
});

test.each([
  [{ command: 'npx', args: ['server'] }, /launches a command/],
  [{ url: 'wss://a.example', type: 'websocket' }, /"websocket" is not supported/],
  [{ url: 'https://a.example', headers: { Authorization: 'Bearer ${input:key}' } }, /\$\{input:key\}/],
  [{ url: 'https://a.example', disabled: true }, /disabled/],
  [{ url: 7 }, /url has the wrong type/],
  [{}, /no URL/],
])('%j is skipped with its reason', (entry, reason) => {
  expect(readMcpJson(JSON.stringify({ mcpServers: { one: entry } }))).toEqual([
    { name: 'one', skipped: expect.stringMatching(reason) },
  ]);
});

test('the type sse selects that transport where the URL would not', () => {
  const servers = {
    a: { type: 'sse', url: 'https://a.example/events?k=1' },
    b: { type: 'sse', url: 'https://a.example/sse' },
  };
  expect(readMcpJson(JSON.stringify({ servers }))).toMatchObject([
    { url: 'https://a.example/events?k=1&transport=sse' },
    { url: 'https://a.example/sse' },
  ]);
});

test('broken JSON is refused with its line', () => {
  expect(() => readMcpJson('\n{\n"servers": {\n"a" {}\n}}')).toThrow(/ColonExpected on line 4/);
  expect(() => readMcpJson('[]')).toThrow(/No servers were found/);
});
