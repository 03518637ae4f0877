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
  [{ url: 'https://a.example', enabled: 'false' }, /disabled/],
  [{ url: 'https://a.example?key={env:KEY}' }, /\{env:KEY\}/],
  [{ command: 'npx', args: ['mcp-remote', 'https://a.example', '--header', 'A:${KEY}'] }, /\$\{KEY\}/],
  [{ command: 'npx', args: ['fetcher', 'https://a.example'] }, /launches a command/],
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
  expect(() => readMcpJson('\n{\n"servers": {\n"a" {}\n}}')).toThrow(/colon expected on line 4/);
  expect(() => readMcpJson('```json\n{\n“servers”: {}}\n```')).toThrow(/a quote other than " on line 3/);
  expect(() => readMcpJson('['.repeat(100_000))).toThrow(/nested too deeply/);
  expect(() => readMcpJson('[]')).toThrow(/No servers were found/);
});

const CRM = '{"url": "https://a.example/mcp", "headers": {"X-Team": 7}}';
const NAMED = CRM.replace('{', '{"name": "crm", ');
const BRIDGED = JSON.stringify({
  type: 'stdio',
  command: 'npx',
  args: ['-y', 'mcp-remote@latest', 'https://a.example/mcp', '--header', 'X-Team: ${TEAM}'],
  env: { TEAM: '7' },
});

test.each([
  ['in a code fence', `\`\`\`json\r\n{"mcpServers": {"crm": ${CRM}}}\r\n\`\`\`\r\n`],
  ['without the outer braces', `"mcpServers": {"crm": ${CRM}}, // ours`],
  ['as one member', `  "crm": ${CRM},`],
  ['without a holder', `{"crm": ${CRM}}`],
  ['as one entry', NAMED],
  ['as a list', `{"mcpServers": [${NAMED}]}`],
  ['among settings', `{"editor": {"url": "x"}, "mcp": {"inputs": [], "servers": {"crm": ${CRM}}}}`],
  ['straight under "mcp"', `{"mcp": {"crm": ${CRM}}}`],
  ['under "context_servers"', `{"context_servers": {"crm": ${CRM}}}`],
  ['with no-break spaces', `{\u00A0"servers":\u00A0{" crm ": ${CRM}}}\u200B`],
  ['behind mcp-remote', `{"mcpServers": {"crm": ${BRIDGED}}}`],
])('a server is found %s', (_where, text) => {
  expect(readMcpJson(text)).toEqual([
    { name: 'crm', url: 'https://a.example/mcp', headers: { 'X-Team': '7' } },
  ]);
});

test('nothing is lost without a word: neither a repeated name nor a list of disabled server tools', () => {
  expect(
    readMcpJson(`{"servers": {"a": {"url": "u", "disabledTools": ["pay"]}, "a": ${CRM}}}`),
  ).toMatchObject([
    { url: 'u', caveat: expect.stringMatching(/"disabledTools" was not imported/) },
    { name: 'a', skipped: expect.stringMatching(/earlier server/) },
  ]);
});
