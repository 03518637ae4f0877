import { diffArrays, diffWordsWithSpace, type Change } from 'diff';
import { restoreIntegers } from '@/lib/platform/exact-json';

export interface Stretch {
  kind: 'kept' | 'added' | 'removed';
  text: string;
}

const CONTEXT_LINES = 3;
// Two large texts with little in common take long to align. They are then shown whole.
const PATIENCE = { timeout: 200 };

/** Characters that a model reads but a person would not see are spelled out. */
function visible(text: string): string {
  return text.replace(
    /[\p{Default_Ignorable_Code_Point}\p{Cf}]|(?![\n\t])\p{Cc}/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );
}

function stretches(found: Change[] | undefined, before: string, after: string): Stretch[] {
  const changes = found ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  if (!changes.some(({ added, removed }) => added || removed)) return [];
  return changes.map(({ value, added, removed }) => ({
    kind: added ? 'added' : removed ? 'removed' : 'kept',
    text: visible(restoreIntegers(value)),
  }));
}

/** Word by word, with neighbouring words joined into phrases. Empty when nothing changed. */
export function textChanges(before: string, after: string): Stretch[] {
  const words = stretches(diffWordsWithSpace(before, after, PATIENCE), before, after);
  const phrases: Stretch[] = [];
  let removed = '';
  let added = '';
  const endPhrase = (): void => {
    phrases.push({ kind: 'removed', text: removed }, { kind: 'added', text: added });
    removed = added = '';
  };
  for (const [index, { kind, text }] of words.entries()) {
    const isGapInChange = text === ' ' && index > 0 && index < words.length - 1;
    if (kind === 'kept' && !isGapInChange) {
      endPhrase();
      phrases.push({ kind, text });
      continue;
    }
    if (kind !== 'added') removed += text;
    if (kind !== 'removed') added += text;
  }
  endPhrase();
  return phrases.filter(({ text }) => text);
}

function folded(lines: string[]): string[] {
  if (lines.length <= 2 * CONTEXT_LINES + 1) return lines;
  return [...lines.slice(0, CONTEXT_LINES), '⋯', ...lines.slice(-CONTEXT_LINES)];
}

const SIGNS = { kept: ' ', added: '+', removed: '-' };

interface Line {
  /** The keys that lead to it. */
  path: string;
  text: string;
}

function linesOf(value: unknown, path = '', label = '', indent = ''): Line[] {
  const line = (text: string): Line => ({ path, text: indent + text });
  const entries = typeof value === 'object' && value ? Object.entries(value) : [];
  if (entries.length === 0) return [line(label + JSON.stringify(value))];
  const inner = `${indent}  `;
  if (Array.isArray(value))
    return [line(`${label}[`), ...value.flatMap((item) => linesOf(item, `${path}[]`, '', inner)), line(']')];
  const members = entries
    .toSorted(([one], [other]) => (one < other ? -1 : 1))
    .flatMap(([key, member]) =>
      linesOf(member, path + JSON.stringify(key), `${JSON.stringify(key)}: `, inner),
    );
  return [line(`${label}{`), ...members, line('}')];
}

/**
 * Line by line, each with its sign, whatever the order of keys. Empty when nothing changed. A line is kept only
 * under the same keys, or one property's old type could pass for another's and its change go unseen.
 */
export function jsonChanges(before: object, after: object): Stretch[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  const print = (lines: Line[]): string => lines.map(({ text }) => text).join('\n');
  const comparator = (one: Line, other: Line): boolean => one.path === other.path && one.text === other.text;
  const found = diffArrays(old, now, { ...PATIENCE, comparator })?.map((change) => ({
    ...change,
    value: print(change.value),
  }));
  return stretches(found, print(old), print(now)).map(({ kind, text }) => {
    const lines = text.split('\n');
    const shown = kind === 'kept' ? folded(lines) : lines;
    return { kind, text: shown.map((line) => `${SIGNS[kind]} ${line}`).join('\n') };
  });
}
