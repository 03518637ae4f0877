import type { Asker, ToolCatalog, ToolTarget } from '@/lib/calls/types';
import { unlessAborted } from '@/lib/platform/abort';

// A reply goes on within five seconds, and the rest of its start needs a moment too.
const WAIT_MS = 4500;
const WAIT_AGAIN_MS = 250;

/** For each tool, the people whose listing has outlasted a reply's wait and has not ended yet. */
const overdue = new WeakMap<ToolTarget, Set<string | undefined>>();

/** The catalog, if it comes in time for a reply. A server that hangs costs one reply the whole wait, not each. */
export async function awaitCatalog(
  reading: Promise<ToolCatalog>,
  target: ToolTarget,
  { contact, memberId }: Asker,
): Promise<ToolCatalog> {
  const person = contact?.id ?? memberId;
  const wasOverdue = overdue.get(target)?.has(person);
  const forget = (): void => void overdue.get(target)?.delete(person);
  reading.then(forget, forget);

  const deadline = AbortSignal.timeout(wasOverdue ? WAIT_AGAIN_MS : WAIT_MS);
  try {
    return await unlessAborted(reading, deadline);
  } catch (error) {
    if (!deadline.aborted) throw error;
    overdue.set(target, (overdue.get(target) ?? new Set()).add(person));
    throw new Error(
      wasOverdue
        ? 'The server still has not listed its tools, after more than 5 seconds.'
        : 'The server did not list its tools within 5 seconds.',
      { cause: error },
    );
  }
}
