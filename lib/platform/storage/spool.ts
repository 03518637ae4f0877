import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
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
