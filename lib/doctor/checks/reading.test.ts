import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isAllowed, loadsIn as stepsOfLoads } from './card-loads';
import { listsChoices } from './properties';

function loadsIn(html: string) {
  const steps = stepsOfLoads(html);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

test.each([
  ['One of: open, closed', true],
  ['The status (open, shipped or closed)', true],
  ['Sort order: asc or desc', true],
  ['Status: pending, shipped, delivered, cancelled', true],
  ["Either 'asc' or 'desc'", true],
  ['low | medium | high', true],
  ['A city, such as Oslo, Lima or Kyoto', false],
  ['A language (e.g. en, de, fr)', false],
  ['The name or email of the customer', false],
  ['Free text, trimmed before the search', false],
])('"%s" lists choices: %s', (description, expected) => {
  expect(listsChoices(description)).toBe(expected);
});

test.each([
  ['<LINK REL="Stylesheet" HREF=" https://a.example/s.css ">', ['code https://a.example/s.css']],
  [
    '<style>@import url("https://a.example/s.css"); p{background:url(b.png)}</style>',
    ['code https://a.example/s.css', 'asset b.png'],
  ],
  [
    '<img srcset="https://a.example/1.png 1x, //b.example/2.png 2x">',
    ['asset https://a.example/1.png', 'asset //b.example/2.png'],
  ],
  [
    '<script type="module">import { App } from "https://a.example/m.js"</script>',
    ['code https://a.example/m.js'],
  ],
  [
    '<script type="importmap">{"imports":{"x":"https://a.example/x.js"}}</script>',
    ['code https://a.example/x.js'],
  ],
  ['<script>new WebSocket(`wss://a.example/${room}`)</script>', ['connection wss://a.example/']],
  ['<a href="https://a.example">Docs</a><svg xmlns="http://www.w3.org/2000/svg" style="fill:url(#g)"/>', []],
  ['<!-- <script src="https://a.example/old.js"></script> --><img src="data:image/png;base64,AA">', []],
  ['<script>throw new Error("See https://a.example/errors"); el.innerHTML = "<img src=x>"</script>', []],
  [`<style>p{background:url("data:image/svg+xml,<svg fill='url(%23a)'/>")}</style><constructor src="x">`, []],
])('%s loads %j', (html, expected) => {
  expect(loadsIn(html).map(({ kind, url }) => `${kind} ${url}`)).toEqual(expected);
});

test('a load is found wherever the steps of reading cut it', () => {
  const tag = '<script src="https://a.example/😀.js?a&amp;b"></script>';
  for (let before = 4096 - tag.length; before <= 4096; before++)
    expect(loadsIn('x'.repeat(before) + tag)).toEqual([{ kind: 'code', url: 'https://a.example/😀.js?a&b' }]);
});

test('a script is found after any text, and text alone loads nothing', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const prose = `<p>${text.replaceAll('<', '&lt;')} https://b.example/y.js</p>`;
      expect(loadsIn(`${prose}<script src="https://a.example/x.js"></script>`)).toEqual([
        { kind: 'code', url: 'https://a.example/x.js' },
      ]);
    }),
  );
});

test.each([
  ['https://cdn.example', 'https://cdn.example', true],
  ['https://a.cdn.example', 'https://*.cdn.example', true],
  ['https://cdn.example', 'https://*.cdn.example', false],
  ['https://notcdn.example', 'https://*.cdn.example', false],
  ['https://cdn.example:8443', 'https://cdn.example', false],
  ['wss://cdn.example', 'https://cdn.example', false],
])('%s under %s is allowed: %s', (origin, source, expected) => {
  expect(isAllowed(origin, [source])).toBe(expected);
});
