import { readdirSync, readFileSync } from 'node:fs';
import {
  isPluralElement,
  isSelectElement,
  parse,
  TYPE,
  type MessageFormatElement,
} from '@formatjs/icu-messageformat-parser';
import { describe, expect, test } from 'vitest';
import { LOCALES } from '@/lib/console/i18n/locales';
import { nodesIn } from './source-texts';

const filesOf = (locale: string) =>
  readdirSync(`messages/${locale}`).filter((name) => name.endsWith('.json'));

function flatten(path: string, value: unknown): [string, string][] {
  if (typeof value === 'string') return [[path, value]];
  return Object.entries(value as object).flatMap(([key, inner]) => flatten(`${path}.${key}`, inner));
}

function messagesOf(locale: string) {
  const read = (file: string) => JSON.parse(readFileSync(`messages/${locale}/${file}`, 'utf8'));
  return new Map(filesOf(locale).flatMap((file) => flatten(file.replace('.json', ''), read(file))));
}

/** What the code has to supply, and the choices of each `select`. Plural forms differ by language. */
function needsOf(elements: MessageFormatElement[]): string[] {
  return elements.flatMap((element) => {
    if (element.type === TYPE.literal || element.type === TYPE.pound) return [];
    if (element.type === TYPE.tag) return [`<${element.value}>`, ...needsOf(element.children)];
    if (!isPluralElement(element) && !isSelectElement(element)) return `{${element.value}}`;
    const choices = isSelectElement(element) ? Object.keys(element.options) : [];
    return [
      `{${element.value}}`,
      ...choices.map((choice) => `${element.value}=${choice}`),
      ...Object.values(element.options).flatMap((option) => needsOf(option.value)),
    ];
  });
}

const english = messagesOf('en');

describe.each(LOCALES)('%s', (locale) => {
  const messages = messagesOf(locale);

  test('has the keys of English, and no others', () => {
    expect(
      [...english.keys()].filter((key) => !messages.get(key)),
      'missing',
    ).toEqual([]);
    expect(
      [...messages.keys()].filter((key) => !english.has(key)),
      'left over',
    ).toEqual([]);
  });

  test('is valid ICU with the arguments, choices and tags of English', () => {
    const faults = [...messages].flatMap(([key, text]) => {
      const [own, wanted] = [text, english.get(key) ?? text].map((each) => new Set(needsOf(parse(each))));
      const lacking = [...wanted!].filter((need) => !own!.has(need));
      // A translation may choose by a value that English only prints.
      const added = [...own!].filter((need) => !wanted!.has(need) && !need.includes('='));
      return lacking.length + added.length > 0 ? { key, lacking, added } : [];
    });
    expect(faults).toEqual([]);
  });

  test('has every file in its index', async () => {
    const [index] = Object.values<object>(await import(`../../messages/${locale}/index.ts`));
    const indexed = ['errors', ...Object.keys(index!)].map((name) => `${name}.json`);
    expect(indexed.toSorted()).toEqual(filesOf(locale).toSorted());
  });
});

test('no component has words of its own', () => {
  const isShown = (parent: any) =>
    parent.type === 'JSXAttribute' &&
    /^(aria-label|label|title|alt|hint|description|placeholder)$/.test(parent.name.name);
  const words = nodesIn('app', 'components')
    .filter(
      ({ node, ancestors }) => node.type === 'JSXText' || (node.type === 'Literal' && isShown(ancestors[0])),
    )
    .filter(({ node }) => /\p{L}{2}/u.test(node.value))
    .map(({ file, node }) => `${file}: ${node.value.trim()}`);
  expect(words).toEqual([]);
});
