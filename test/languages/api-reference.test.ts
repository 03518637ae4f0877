import { describe, expect, test } from 'vitest';
import { groupOperations, type OpenApiDocument } from '@/components/settings/api-reference/operations';
import { CATALOGS, sentencesOf, translatorFor } from '@/components/settings/api-reference/translate';
import { generateOpenApi } from '@/lib/api/openapi';

const document = (await generateOpenApi('/api/v1')) as OpenApiDocument;

const shown = new Set<string>();
groupOperations(document, '', (text) => {
  for (const sentence of sentencesOf(text)) shown.add(sentence);
  return text;
});

const codeIn = (text: string) => (text.match(/`[^`]*`?/g) ?? []).toSorted().join();

describe.each(Object.entries(CATALOGS))('%s', (_locale, catalog) => {
  test('has every sentence that the page shows, and no others', () => {
    expect(
      [...shown].filter((sentence) => !catalog[sentence]),
      'missing',
    ).toEqual([]);
    expect(
      Object.keys(catalog).filter((sentence) => !shown.has(sentence)),
      'left over',
    ).toEqual([]);
  });

  test('keeps the code spans', () => {
    expect(Object.entries(catalog).filter(([english, own]) => codeIn(english) !== codeIn(own))).toEqual([]);
  });
});

test('the page gets its texts in the language, and the document stays in English', () => {
  const before = JSON.stringify(document);
  const tools = groupOperations(document, '', translatorFor('ja')).find(({ tag }) => tag === 'tools')!;
  const add = tools.operations.find(({ method, path }) => method === 'POST' && path === '/tools')!;
  expect(tools.heading).toBe('ツール');
  expect(add.summary).toBe('ツールを追加');
  expect(add.description).toBe(
    '最初に `tools/list` を実行します。失敗した場合は何も保存されません。`admin` ロールが必要です。',
  );
  expect(add.body.map((field) => field.description)).toContain('エージェントの指示に追加されます。');
  expect(JSON.stringify(document)).toBe(before);
});

test('a text with an unknown sentence stays in English', () => {
  const text = 'Nobody translated this. Only for the operator.';
  expect(translatorFor('ja')(text)).toBe(text);
});
