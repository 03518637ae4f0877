import { expect, test } from 'vitest';
import { secrecyOf } from './secrets';

const secrecy = secrecyOf({
  url: new URL('https://mcp.example/s/9f8e7d6c5b4a39281706/mcp?key=query-secret&region=west'),
  headers: {
    Authorization: 'Bearer top-secret',
    'X-Tenant': 'acme',
    Cookie: 'theme=dark; sid=cookie-secret',
  },
});

test.each(['top-secret', 'Bearer top-secret', 'cookie-secret', 'query-secret', '9f8e7d6c5b4a39281706'])(
  '%s is kept out of the log and out of results',
  (secret) => {
    expect(secrecy.log.text(`saw ${secret}`)).toBe('saw [redacted]');
    expect(secrecy.result.text(`saw ${secret}`)).toBe('saw [redacted]');
  },
);

test('a header that is no credential is kept out of the log, but results stay true', () => {
  expect(secrecy.log.text('acme in the west, by mcp')).toBe('[redacted] in the west, by mcp');
  expect(secrecy.result.text('acme in the west, after dark')).toBe('acme in the west, after dark');
});

test.each([
  '?key=SECRETabc+def/ghi123==',
  '?key=SECRET%2fabc123456',
  '?SECRETbare1234567890',
  '/SECRET%7eabc123456789',
])('a key written as %s is found in the URL as sent and as decoded', (rest) => {
  const url = new URL(`https://mcp.example/mcp${rest}`);
  const { log } = secrecyOf({ url, headers: {} });
  expect(
    log.text(`${url.href} ${decodeURIComponent(url.href)} ${[...url.searchParams].join()}`),
  ).not.toContain('SECRET');
});
