import { statSync } from 'node:fs';
import { dataFiles, lockDataDirectory } from '@/lib/platform/data-directory';
import { messageOf } from '@/lib/platform/errors';
import type { Settings } from '@/lib/platform/settings';
import { StartError } from '@/lib/platform/start-error';

/** One run of an operator's command. */
export interface Task {
  settings: Settings;
  /** Given by Ctrl-C and SIGTERM. */
  signal: AbortSignal;
  /** Runs at the end, the last first, however the task ends. */
  atEnd: (closer: () => Promise<void> | void) => void;
  /** Prints to standard error, which a scheduler passes on. */
  warn: (text: string) => void;
  /** Names the step that begins, to someone who is watching. */
  step: (text: string) => void;
}

/** Whatever goes wrong becomes one line that names the cause. */
export async function runTask(
  name: string,
  surroundings: Omit<Task, 'atEnd'>,
  work: (task: Task) => Promise<string>,
): Promise<string> {
  const closers: Parameters<Task['atEnd']>[0][] = [];
  try {
    return await work({ ...surroundings, atEnd: (closer) => void closers.push(closer) });
  } catch (error) {
    if (error instanceof StartError) throw error;
    if (error instanceof Error && error.name === 'AbortError')
      throw new StartError(`${name} was interrupted. Nothing was changed.`);
    throw new StartError(`${name} failed: ${messageOf(error).replace(/\.$/, '')}.`, { cause: error });
  } finally {
    for (const closer of closers.toReversed()) await closer();
  }
}

/** Keeps a server from starting on SQLite until the task ends. With PostgreSQL, a connection that writes does that. */
export function lockOutServer({ settings, atEnd }: Task): void {
  if (settings.DATABASE_URL) return;
  const directory = settings.PATCHBAY_DATA_DIR;
  if (process.getuid?.() === 0 && statSync(directory).uid !== 0)
    throw new StartError(
      `Run this as the owner of ${directory}. The server could not read the files that root makes.`,
    );
  try {
    atEnd(lockDataDirectory(dataFiles(directory)));
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    throw new StartError(`Patchbay is running on ${directory}. Stop it first.`);
  }
}
