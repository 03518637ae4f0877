import { createHash } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Spooled } from './types';

/**
 * Streams to a local file, hashing on the way. Every upload passes through one, because S3 wants the
 * length before the first byte and a form does not tell it.
 */
export async function spool(source: AsyncIterable<Buffer>, path: string): Promise<Spooled> {
  const hash = createHash('sha256');
  async function* hashed(): AsyncGenerator<Buffer> {
    for await (const chunk of source) {
      hash.update(chunk);
      yield chunk;
    }
  }
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const file = createWriteStream(path, { mode: 0o600 });
  await pipeline(hashed, file);
  return { path, sizeBytes: file.bytesWritten, sha256: hash.digest('hex') };
}

export async function removeSpooledBefore(directory: string, time: number): Promise<void> {
  for (const name of existsSync(directory) ? await readdir(directory) : []) {
    const path = join(directory, name);
    // It may have been stored meanwhile.
    const file = await stat(path).catch(() => null);
    if (file && file.mtimeMs < time) await rm(path, { force: true });
  }
}
