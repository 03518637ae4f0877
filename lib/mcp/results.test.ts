import { specTypeSchemas } from '@modelcontextprotocol/client';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mendResult } from './results';

const made = { type: 'text', text: 'Made' };
const image = { type: 'image', data: 'AAAA', mimeType: 'image/png', annotations: { priority: 1 } };
const unread = (type: string) => ({ type: 'text', text: expect.stringContaining(`type "${type}"`) });

test.each<[Record<string, unknown>, object]>([
  [
    { content: [made, image], isError: false, took: 3 },
    { content: [made, image], isError: false, took: 3 },
  ],
  [
    { structuredContent: { title: null }, isError: null, _meta: null },
    { content: [], structuredContent: { title: null } },
  ],
  [{ content: 'Made' }, { content: [made] }],
  [
    { content: made, isError: 'true' },
    { content: [made], isError: true },
  ],
  [{ content: [{ text: 'Made' }, null], _meta: [] }, { content: [made] }],
  [{ content: [{ ...made, annotations: { priority: 5 } }] }, { content: [made] }],
  [
    { content: [made, { type: 'video' }, { type: 'image', data: 'AAAA' }] },
    { content: [made, unread('video'), unread('image')] },
  ],
  [
    { content: [{ type: 'resource', resource: { uri: 'a:b', text: 'Made', blob: null, mimeType: null } }] },
    { content: [{ type: 'resource', resource: { uri: 'a:b', text: 'Made' } }] },
  ],
])('%j is read', (given, expected) => {
  expect(mendResult(given)).toEqual(expected);
});

test('any content comes out valid, and mending it again changes nothing', () => {
  const field = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constant('AAAA'));
  const type = fc.constantFrom('text', 'image', 'audio', 'resource', 'resource_link', 7);
  const block = fc.record(
    { type, text: field, data: field, mimeType: field, resource: field, annotations: field },
    { requiredKeys: [] },
  );
  fc.assert(
    fc.property(fc.oneof(field, fc.array(fc.oneof(field, block))), field, (content, isError) => {
      const mended = mendResult({ content, isError });
      expect(specTypeSchemas.CallToolResult['~standard'].validate(mended).issues).toBeUndefined();
      expect(mendResult(mended)).toEqual(mended);
    }),
  );
});

test('a flood of unreadable blocks ends with a note', () => {
  const { content } = mendResult({ content: Array.from({ length: 30_000 }, () => ({})) });
  expect(content).toHaveLength(501);
  expect(content.at(-1)).toMatchObject({ text: expect.stringContaining('29500 more content blocks') });
});
