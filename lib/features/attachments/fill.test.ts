import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chooseFiles, fillSlots } from './fill';
import type { FileKind } from './schemas';
import { slotsOf, withoutSlots } from './slots';

const LINK = { type: 'string', format: 'uri' };
const OBJECT = { type: 'object' };
const LIST = { type: 'array', items: OBJECT };
const KINDS = ['image', 'audio', 'video', 'document'] as const;
const SOURCE_FILE = { type: 'object', required: ['path', 'content'] };

describe('what a schema declares', () => {
  test.each<[string, unknown, string | null, FileKind?]>([
    ...KINDS.flatMap((kind) => [`${kind}Url`, `${kind}_url`].map((name): any => [name, LINK, 'link', kind])),
    ...['artifact', 'file', 'media', 'attachment'].map((name): any => [name, OBJECT, 'descriptor']),
    ...['artifacts', 'files', 'media', 'attachments'].map((name): any => [name, LIST, 'descriptors']),
    ['image_url', { anyOf: [LINK, { type: 'null' }] }, 'link', 'image'],
    ['imageUrl', { ...LINK, type: ['string', 'null'] }, 'link', 'image'],
    ['file', { $ref: '#/$defs/File', description: 'Scan' }, 'descriptor'],
    ['files', { type: 'array', items: { $ref: '#/$defs/File' } }, 'descriptors'],
    ['files', { type: 'array' }, 'descriptors'],
    ['imageUrl', { type: 'string' }, null],
    ['ImageUrl', LINK, null],
    ['url', LINK, null],
    ['constructor', OBJECT, null],
    ['file', { type: 'string' }, null],
    ['file', LIST, null],
    ['files', OBJECT, null],
    ['file', SOURCE_FILE, null],
    ['files', { type: 'array', items: SOURCE_FILE }, null],
    ['files', { type: 'array', items: { type: 'string' } }, null],
    ['file', { $ref: '#/nowhere' }, null],
    ['file', true, null],
  ])('%s as %j takes: %s', (name, schema, takes, kind?) => {
    const $defs = { File: { type: 'object', required: ['url', 'mimeType'] } };
    expect(slotsOf({ type: 'object', properties: { [name]: schema }, $defs })).toEqual(
      takes ? [{ name, takes, kind, isRequired: false }] : [],
    );
  });

  test('the model is shown the rest, and the original stays as it was', () => {
    const note = { type: 'string' };
    const schema = { properties: { imageUrl: LINK, _context: OBJECT, note }, required: ['imageUrl', 'note'] };
    expect(withoutSlots(schema)).toEqual({ properties: { note }, required: ['note'] });
    expect(slotsOf(schema)).toMatchObject([{ name: 'imageUrl', isRequired: true }]);
    expect(Object.keys(schema.properties)).toHaveLength(3);
  });

  test('no schema makes it throw', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.jsonValue(), fc.jsonValue(), (file, items, required) => {
        const schema = { properties: { file, files: { type: 'array', items, required } }, required };
        expect(slotsOf(withoutSlots(schema))).toEqual([]);
      }),
    );
  });
});

describe('which files a call gets', () => {
  const properties = { imageUrl: LINK, audio_url: LINK, file: OBJECT, files: LIST };
  const slots = slotsOf({ properties });
  const fileOf = (name: string) => ({ name, kind: name.replace(/\d+/, '') as FileKind });
  const fill = (given: any, messages: string[][], declared = slots) =>
    fillSlots(
      given,
      declared,
      chooseFiles(
        declared,
        messages.map((names) => names.map(fileOf)),
      ),
      ({ name }) => name,
    );

  test.each([
    [[], {}],
    [[['image1']], { imageUrl: 'image1', file: 'image1', files: ['image1'] }],
    [
      [['video1', 'image2', 'image3']],
      { imageUrl: 'image2', file: 'video1', files: ['video1', 'image2', 'image3'] },
    ],
    [
      [['document3'], ['image2'], ['image1', 'audio1']],
      { imageUrl: 'image2', audio_url: 'audio1', file: 'document3', files: ['document3'] },
    ],
  ])('from the messages %j, latest first: %j', (messages, filled) => {
    expect(fill({}, messages)).toEqual(filled);
  });

  const messagesArbitrary = fc
    .array(fc.array(fc.constantFrom(...KINDS), { maxLength: 4 }), { maxLength: 4 })
    .map((messages) => messages.map((kinds, at) => kinds.map((kind, index) => `${kind}${at}${index}`)));
  const givenArbitrary = fc.dictionary(
    fc.oneof(fc.constantFrom(...Object.keys(properties), '_context'), fc.string()),
    fc.jsonValue(),
  );

  test("a declared argument never depends on the caller, and every other one is the caller's", () => {
    fc.assert(
      fc.property(givenArbitrary, messagesArbitrary, fc.subarray(slots), (given, messages, declared) => {
        const taken = new Set(['_context', ...declared.map(({ name }) => name)]);
        const own = Object.fromEntries(Object.entries(given).filter(([name]) => !taken.has(name)));
        expect(fill(given, messages, declared)).toEqual({ ...own, ...fill({}, messages, declared) });
      }),
    );
  });

  test('a link is to the latest file of its own kind, if there is one', () => {
    fc.assert(
      fc.property(messagesArbitrary, (messages) => {
        expect(fill({}, messages).imageUrl).toBe(messages.flat().find((name) => name.startsWith('image')));
      }),
    );
  });
});
