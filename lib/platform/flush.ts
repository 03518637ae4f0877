import { open, stat } from 'node:fs/promises';

/** Makes a file's bytes, or the names in a directory, survive a loss of power. */
export async function flush(path: string): Promise<void> {
  const isDirectory = (await stat(path)).isDirectory();
  // Windows cannot flush a directory.
  if (isDirectory && process.platform === 'win32') return;
  const handle = await open(path, isDirectory ? 'r' : 'r+');
  await handle.sync().finally(() => handle.close());
}
