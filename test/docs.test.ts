import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { expect, test } from 'vitest';

const ROOT = resolve(import.meta.dirname, '..');
const NOT_OURS = /^(\.|(node_modules|dist|test-results|playwright-report)$)/;

function pagesUnder(directory: string): string[] {
  return readdirSync(directory, { withFileTypes: true })
    .filter(({ name }) => !NOT_OURS.test(name))
    .flatMap((entry) => {
      const path = join(directory, entry.name);
      if (entry.isDirectory()) return pagesUnder(path);
      return path.endsWith('.md') ? [path] : [];
    });
}

const proseOf = (page: string) => readFileSync(page, 'utf8').replaceAll(/^```.*?^```/gms, '');

/** As GitHub makes them from headings. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page: string) =>
  [...proseOf(page).matchAll(/\]\((?![a-z]+:)([^)#]*)(?:#([^)]*))?\)/g)].map(([text, path, anchor]) => ({
    text,
    target: path ? resolve(dirname(page), path) : page,
    anchor,
  }));

test.each(pagesUnder(ROOT).map((page) => relative(ROOT, page)))('the links in %s resolve', (page) => {
  const broken = linksOf(join(ROOT, page)).filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken.map(({ text }) => text)).toEqual([]);
});

test('the README leads to every page of the manual', () => {
  const linked = linksOf(join(ROOT, 'README.md')).map(({ target }) => target);
  expect(pagesUnder(join(ROOT, 'docs')).filter((page) => !linked.includes(page))).toEqual([]);
});
