import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cardDocument } from './card-document';
import { sandboxHeaders } from './headers';

function directives(origins: string[], ancestors: string[] = []): Record<string, string> {
  const policy = sandboxHeaders({ origins, ancestors })['content-security-policy']!;
  return Object.fromEntries(policy.split('; ').map((directive) => directive.split(/ (.*)/)));
}

test('an allowed origin widens loading and connecting, and never navigation', () => {
  expect(directives([])).toMatchObject({ sandbox: 'allow-scripts', 'connect-src': "'none'" });
  expect(directives(['https://assets.example'])).toMatchObject({
    'script-src': "'unsafe-inline' https://assets.example",
    'connect-src': 'https://assets.example',
    'frame-src': "'none'",
    'form-action': "'none'",
  });
});

test("an inbox's site may frame the sandbox, and gives the card no way out", () => {
  expect(directives([], ['https://shop.example'])).toEqual({
    ...directives([]),
    'frame-ancestors': "'self' https://shop.example",
  });
  expect(directives(['https://assets.example'])['frame-ancestors']).toBe("'self'");
});

test.each(['*', 'https:', 'https://a.example; frame-src *', "'unsafe-eval'", 'https://a.example\n'])(
  '%j is not an origin and widens nothing',
  (origin) => {
    expect(sandboxHeaders({ origins: [origin], ancestors: [origin] })).toEqual(
      sandboxHeaders({ origins: [], ancestors: [] }),
    );
  },
);

test('any result reaches the card as the same data, and cannot end its script', () => {
  const markup = fc.constantFrom('</script>', '</SCRIPT ', '<!--<script>', '\u2028', '\\', '"', '$&', '\0');
  const text = fc.array(fc.oneof(markup, fc.string())).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(fc.dictionary(fc.oneof(text, fc.constant('__proto__')), text), (result) => {
      const script = cardDocument('', result).slice('<!doctype html><script>'.length, -'</script>'.length);
      const window: Record<string, unknown> = {};
      runInNewContext(script, { window, parent: { postMessage() {} }, document: {}, addEventListener() {} });

      expect(script).not.toContain('<');
      expect(JSON.stringify(window.__MCP_INITIAL_RENDER_DATA__)).toBe(JSON.stringify(result));
    }),
  );
});
