import type { ServerToolDefinition } from '@/lib/mcp/types';
import type { CatalogEntry } from '../types';

type Described = Pick<ServerToolDefinition, 'name' | 'annotations'>;

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(' '));

const READ_WORDS = wordSet('get list read fetch search find check query describe show view browse lookup');
const DESTRUCTIVE_WORDS = wordSet(
  'delete remove drop destroy purge truncate wipe revoke cancel terminate uninstall reset deactivate',
);
const WRITE_WORDS = wordSet(
  'create add insert update edit set put patch write send post submit upload save move rename place pay execute',
);

/** After these, `check` is no read: `check_out`. */
const PARTICLES = wordSet('in out off');
/** They join a second action, which may be any verb: `find_and_replace`. */
const CONJUNCTIONS = wordSet('and or then');
const SPENDING_VERBS = wordSet('pay refund charge withdraw purchase buy sell checkout');
/** These spend only beside a verb: `send_payment`, but neither `payment_status` nor `transfer_to_human`. */
const MONEY_WORDS = wordSet('payment payments payout payouts money funds transfer');
const MONEY_VERBS = wordSet('make issue process capture initiate transfer wire');

/** `bulkDelete`, `bulk-delete`, `BULK_DELETE` and `S3Delete2` all hold the word `delete`. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}

const isWriteWord = (word: string): boolean => WRITE_WORDS.has(word) || DESTRUCTIVE_WORDS.has(word);
const startsWithReadWord = (words: string[]): boolean => READ_WORDS.has(words[0] ?? '');

function onlyReads(words: string[]): boolean {
  const isPhrasal = words[0] === 'check' && PARTICLES.has(words[1] ?? '');
  return (
    startsWithReadWord(words) &&
    !isPhrasal &&
    !words.some((word) => isWriteWord(word) || CONJUNCTIONS.has(word))
  );
}

export function isDestructive({ name, annotations }: Described): boolean {
  if (annotations?.destructiveHint === true) return true;
  if (annotations?.readOnlyHint === true) return false;
  return wordsOf(name).some((word) => DESTRUCTIVE_WORDS.has(word));
}

export function isSafeToResend({ name, annotations }: Described): boolean {
  const hints = [annotations?.readOnlyHint, annotations?.idempotentHint];
  if (hints.includes(true)) return true;
  if (hints.includes(false)) return false;
  return onlyReads(wordsOf(name));
}

function movesMoney({ name, annotations }: Described): boolean {
  const words = wordsOf(name);
  // Its verb may follow a prefix, as in `stripe_get_refund`.
  const verbAt = words.findIndex(
    (word) => READ_WORDS.has(word) || SPENDING_VERBS.has(word) || isWriteWord(word),
  );
  if (annotations?.readOnlyHint === true || onlyReads(words.slice(Math.max(verbAt, 0)))) return false;
  const actsOn = (money: string): boolean =>
    words.some((word) => word !== money && (WRITE_WORDS.has(word) || MONEY_VERBS.has(word)));
  return words.some((word) => SPENDING_VERBS.has(word) || (MONEY_WORDS.has(word) && actsOn(word)));
}

/** Whether it waits for approval where the agent has no `askFirst` of its own. */
export function asksByDefault(entry: Pick<CatalogEntry, 'destructive' | 'definition' | 'listed'>): boolean {
  return entry.destructive || movesMoney(entry.definition) || movesMoney(entry.listed);
}

/** For usage, which goes by the name alone so that a server cannot change its price with a hint. */
export function categoryOf(name: string): 'read' | 'write' {
  const words = wordsOf(name);
  return !startsWithReadWord(words) && words.some(isWriteWord) ? 'write' : 'read';
}
