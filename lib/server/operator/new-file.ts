import { randomBytes } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { flush } from '@/lib/platform/flush';
import { StartError } from '@/lib/platform/start-error';

export function refuseExisting(file: string): void {
  if (lstatSync(file, { throwIfNoEntry: false }))
    throw new StartError(`${file} already exists, and is never overwritten. Choose another name.`);
}

/** With mode 0600, and whole or not at all. */
export async function writeNewFile(
  file: string,
  content: string | AsyncIterable<Buffer>,
  signal: AbortSignal,
): Promise<void> {
  const partial = `${file}.${randomBytes(4).toString('hex')}.partial`;
  try {
    await writeFile(partial, content, { flag: 'wx', mode: 0o600, flush: true, signal });
    refuseExisting(file);
    // Takes the name or fails. A hard link would do both steps in one, but many backup drives have none.
    await writeFile(file, '', { flag: 'wx', mode: 0o600 });
    await rename(partial, file);
    await flush(dirname(file));
  } finally {
    await rm(partial, { force: true });
  }
}
