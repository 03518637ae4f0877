import type { ServerToolDefinition } from '@/lib/mcp/types';

type Described = Pick<ServerToolDefinition, 'name' | 'annotations'>;

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(' '));

const READ_WORDS = wordSet('get list read fetch search find check query describe show view browse lookup');
const DESTRUCTIVE_WORDS = wordSet(
  'delete remove drop destroy purge truncate wipe revoke cancel terminate uninstall reset deactivate',
);
const WRITE_WORDS = wordSet(
  'create add insert update edit set put patch write send post submit upload save move rename place pay execute',
);

/** `bulkDelete`, `bulk-delete`, `BULK_DELETE` and `S3Delete2` all hold the word `delete`. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

const isWriteWord = (word: string): boolean => WRITE_WORDS.has(word) || DESTRUCTIVE_WORDS.has(word);
const startsWithReadWord = (words: string[]): boolean => READ_WORDS.has(words[0] ?? '');

export function isDestructive({ name, annotations }: Described): boolean {
  if (annotations?.destructiveHint === true) return true;
  if (annotations?.readOnlyHint === true) return false;
  return wordsOf(name).some((word) => DESTRUCTIVE_WORDS.has(word));
}

export function isSafeToResend({ name, annotations }: Described): boolean {
  const hints = [annotations?.readOnlyHint, annotations?.idempotentHint];
  if (hints.includes(true)) return true;
  if (hints.includes(false)) return false;
  const words = wordsOf(name);
  return startsWithReadWord(words) && !words.some(isWriteWord);
}

/** For usage, which goes by the name alone so that a server cannot change its price with a hint. */
export function categoryOf(name: string): 'read' | 'write' {
  const words = wordsOf(name);
  return !startsWithReadWord(words) && words.some(isWriteWord) ? 'write' : 'read';
}
