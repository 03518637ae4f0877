import { expect, test } from 'vitest';
import { transportOf } from '@/lib/mcp/transport-kind';
import { parseUrl } from './urls';

test.each([
  ['HTTPS://A.Example/mcp#top', 'https://a.example/mcp', 'streamable_http'],
  ['a.example/team/sse', 'https://a.example/team/sse', 'sse'],
  ['localhost:4000/sse/', 'https://localhost:4000/sse/', 'sse'],
  ['https://a.example/mcp?transport=sse', 'https://a.example/mcp?transport=sse', 'sse'],
  ['https://sse.example/assets/glasses', 'https://sse.example/assets/glasses', 'streamable_http'],
])('%s is %s, over %s', (typed, href, transport) => {
  const url = parseUrl(typed, 'mcpUrl');
  expect([url.href, transportOf(url)]).toEqual([href, transport]);
});

test.each(['npx -y some-server', 'https://', 'https://a.example:port'])('%s is not a URL', (typed) => {
  expect(() => parseUrl(typed, 'mcpUrl')).toThrow(/not a URL/);
});
