import { describe, expect, it } from 'vitest';
import type { CallResult } from '@/lib/mcp/types';
import { parseExact } from '@/lib/platform/exact-json';
import { imagesOf } from './images';
import { keepResult } from './keep';
import { modelTextOf } from './model-text';

const PNG = Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.alloc(64, 7)]).toString('base64');
const HTML = '<!doctype html><title>Order card</title><p>Order</p>';
const text = (value: string) => ({ type: 'text' as const, text: value });
const image = { type: 'image' as const, data: PNG, mimeType: 'image/png' };
const card = { type: 'resource' as const, resource: { uri: 'ui://orders/card', text: HTML } };

function modelText(result: CallResult, properties?: Record<string, object>): string {
  const outputSchema = properties && { type: 'object' as const, properties };
  return modelTextOf(result, { name: 'tool', inputSchema: { type: 'object' }, outputSchema });
}

describe('modelTextOf', () => {
  it.each<[string, CallResult, string]>([
    ['structured content alone', { content: [], structuredContent: { seats: 12 } }, '{"seats":12}'],
    [
      'the same data once',
      { content: [text('{ "b": 2, "a": 1 }')], structuredContent: { a: 1, b: 2 } },
      '{ "b": 2, "a": 1 }',
    ],
    ['a wrapped value once', { content: [text('fine')], structuredContent: { result: 'fine' } }, 'fine'],
    ['text and other data', { content: [text('Found.')], structuredContent: { a: 1 } }, 'Found.\n{"a":1}'],
    [
      'an error',
      { content: [text('No such order')], isError: true },
      '[The server reported an error (isError: true)]\nNo such order',
    ],
    ['nothing', { content: [] }, '[The call succeeded and returned no content]'],
    ['an image as a note', { content: [text('floor plan'), image] }, 'floor plan\n[image: image/png]'],
    ['no card and no _meta', { content: [text('Shipped'), card], _meta: { note: 'private' } }, 'Shipped'],
    [
      'no payload repeated in structured content',
      { content: [image, card], structuredContent: { data: PNG, html: HTML } },
      '[image: image/png]\n{"data":"[left out]","html":"[left out]"}',
    ],
    [
      'no data URL',
      { content: [text(`![plan](data:image/png;base64,${PNG})`)] },
      '![plan](data:image/png;base64,[left out])',
    ],
    [
      'resources and links',
      {
        content: [
          { type: 'resource', resource: { uri: 'file:///a.txt', text: 'Hello' } },
          { type: 'resource', resource: { uri: 'file:///b.pdf', blob: PNG, mimeType: 'application/pdf' } },
          { type: 'resource_link', uri: 'file:///c', name: 'c' },
        ],
      },
      '[resource: file:///a.txt]\nHello\n[file: file:///b.pdf, application/pdf]\n[link: c, file:///c]',
    ],
  ])('gives %s', (_name, result, expected) => {
    expect(modelText(result)).toBe(expected);
  });

  it('keeps a long integer exact, and checks it as a number', () => {
    const result = parseExact(
      '{"content":[],"structuredContent":{"order":9123456789012345677}}',
    ) as CallResult;
    expect(modelText(result, { order: { type: 'integer' } })).toBe('{"order":9123456789012345677}');
  });

  it('passes on the text of a result that breaks its output schema, with a note', () => {
    const given = modelText(
      { content: [text('The till is closed.')], structuredContent: { total: 'n/a' } },
      { total: { type: 'number' } },
    );
    expect(given).toMatch(/^The till is closed\.\n\[The call ran, but .*does not match.*total/);
    expect(given).not.toContain('n/a');
  });

  it('gives up on a pattern that would never finish', () => {
    const code = `${'a'.repeat(64)}!`;
    expect(modelText({ content: [], structuredContent: { code } }, { code: { pattern: '^(a+)+$' } })).toBe(
      `{"code":"${code}"}`,
    );
  });

  it('handles a data URL of 8 MB', () => {
    expect(modelText({ content: [text(`data:image/png;base64,${'A'.repeat(8e6)}`)] })).toBe(
      'data:image/png;base64,[left out]',
    );
  });
});

describe('imagesOf', () => {
  it('goes by the bytes and not by the label', () => {
    const content = [
      { ...image, mimeType: 'image/jpeg' },
      { ...image, data: btoa('https://files.example/a.png') },
      text(PNG),
    ];
    expect(imagesOf({ content })).toEqual([{ mediaType: 'image/png', data: PNG }]);
  });

  it('joins base64 that was wrapped into lines', () => {
    const content = [{ ...image, data: PNG.replace(/.{8}/g, '$&\r\n') }];
    expect(imagesOf({ content })).toEqual([{ mediaType: 'image/png', data: PNG }]);
  });

  it.each([
    ['PNG', 'image/png', 'iVBORw0KGgoAAAANSUhEUgAAABQAACMoCAIAAACP'],
    ['JPEG', 'image/jpeg', '/9j/4AAQSkZJRgABAQAAAQABAAD/wAARCCMoABQD'],
    ['lossy WebP', 'image/webp', 'UklGRjYCAABXRUJQVlA4ICoCAADQPwCdASoUACgj'],
    ['lossless WebP', 'image/webp', 'UklGRioAAABXRUJQVlA4TB0AAAAvE8DJCAcQEf0P'],
    ['extended WebP', 'image/webp', 'UklGRmoCAABXRUJQVlA4WAoAAAAQAAAAEwAAJyMA'],
  ])('leaves out a %s of 20 by 9,000 pixels', (_format, mimeType, data) => {
    expect(imagesOf({ content: [{ type: 'image', mimeType, data }] })).toEqual([]);
    // One that is cut short anywhere must not fail the reply.
    for (let length = 0; length < data.length; length++)
      expect(() =>
        imagesOf({ content: [{ type: 'image', mimeType, data: data.slice(0, length) }] }),
      ).not.toThrow();
  });
});

describe('keepResult', () => {
  it('keeps an ordinary result whole, apart from the card', () => {
    const result = { content: [text('Shipped'), image], structuredContent: { a: 1 }, _meta: { b: 2 } };
    expect(keepResult({ ...result, content: [...result.content, card] })).toEqual({ result, isCut: false });
  });

  it('cuts huge text and leaves the rest alone', () => {
    const { result, isCut } = keepResult({ content: [text(`start${'x'.repeat(6e6)}end`), text('short')] });
    expect(isCut).toBe(true);
    expect(result.content).toEqual([text(expect.stringMatching(/^startx+\n\[…\]\nx+end$/)), text('short')]);
    expect(JSON.stringify(result).length).toBeLessThan(600_000);
  });
});
