import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { draftOf, headersOf, problemOf, withoutSecrets, type HeaderDraft } from './headers';

const MASK = '••••';
const draft = (typed: Partial<HeaderDraft>): HeaderDraft => ({ ...draftOf({}), ...typed });
const custom = (...rows: [string, string][]): HeaderDraft =>
  draft({ kind: 'custom', rows: rows.map(([name, value]) => ({ name, value })) });

describe('headersOf', () => {
  it.each(['abc', ' abc\n', 'Bearer abc', 'bearer   abc '])('reads the token %j', (token) => {
    expect(headersOf(draft({ kind: 'bearer', token }), {})).toEqual({ Authorization: 'Bearer abc' });
  });

  it('sends nothing that was typed under another preset', () => {
    const typed = { token: 'abc', apiKey: { name: 'X-Key', value: 'k' }, rows: [{ name: 'A', value: 'b' }] };
    expect(headersOf(draft({ ...typed, kind: 'none' }), {})).toEqual({});
    expect(headersOf(draft({ ...typed, kind: 'apiKey' }), {})).toEqual({ 'X-Key': 'k' });
  });

  it('keeps a stored value that was left empty, in any spelling, and skips blank rows', () => {
    expect(headersOf(custom([' x-key ', ''], [' ', '']), { 'X-Key': MASK })).toEqual({ 'x-key': MASK });
  });

  it('gives stored headers back unchanged', () => {
    const names = fc.uniqueArray(fc.stringMatching(/^[A-Za-z][\w-]{0,20}$/), {
      selector: (name) => name.toLowerCase(),
    });
    fc.assert(
      fc.property(names, (list) => {
        const stored = Object.fromEntries(list.map((name) => [name, MASK]));
        expect(headersOf(draftOf(stored), stored)).toEqual(stored);
        expect(problemOf(draftOf(stored), stored)).toBeUndefined();
      }),
    );
  });
});

describe('problemOf', () => {
  it.each([
    [draft({ kind: 'bearer', token: 'Bearer ' }), { key: 'noToken', name: 'Authorization' }],
    [draft({ kind: 'apiKey' }), { key: 'noValue', name: 'X-API-Key' }],
    [custom(['', 'secret']), { key: 'noName', name: '' }],
    [custom(['X-Key', 'a'], ['x-key', 'b']), { key: 'twice', name: 'x-key' }],
    [draftOf({ 'X-Key': MASK }), { key: 'noValue', name: 'X-Key' }],
  ])('finds problem %#', (given, problem) => {
    expect(problemOf(given, {})).toEqual(problem);
  });
});

it.each([
  ['Bearer abc', 'x'],
  [MASK, MASK],
  ['{{source_id}}', '{{source_id}}'],
  ['key {{ Contact_ID }}:{{agent_slug}}{{typo}} {abc}', 'x{{ Contact_ID }}x{{agent_slug}}{{typo}}x'],
])('keeps only the variables of %j for a preview', (value, outline) => {
  expect(withoutSecrets({ 'X-Key': value }, { 'x-key': MASK })).toEqual({ 'X-Key': outline });
});
