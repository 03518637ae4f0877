import { diffJson, diffWordsWithSpace, type Change } from 'diff';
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

/** Line by line, each with its sign, whatever the order of keys. Empty when nothing changed. */
export function jsonChanges(before: object, after: object): Stretch[] {
  const print = (value: object): string => JSON.stringify(value, null, 2);
  return stretches(diffJson(before, after, PATIENCE), print(before), print(after)).map(({ kind, text }) => {
    const lines = text.replace(/\n$/, '').split('\n');
    const shown = kind === 'kept' ? folded(lines) : lines;
    return { kind, text: shown.map((line) => `${SIGNS[kind]} ${line}`).join('\n') };
  });
}
