import { hash, randomBytes } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { z } from 'zod';
import { isKnownMigration } from '@/lib/platform/database/operator/schema';
import { VERSION } from '@/lib/platform/package';
import { StartError } from '@/lib/platform/start-error';

// A backup begins with three lines of plain text: its kind, a JSON header, and the header's checksum.
const KIND = 'Patchbay backup\n';
const FORMAT = 1;
const MOST_BYTES = 4096;

/** Every later format keeps these fields, so that this release can say why it refuses. */
const headerSchema = z.object({
  format: z.int(),
  release: z.string(),
  migration: z.string(),
  keyId: z.string().regex(/^[0-9a-f]+$/),
  createdAt: z.iso.datetime(),
});

export type Header = z.output<typeof headerSchema>;

export const cutShort = (file: string): StartError =>
  new StartError(
    `${file} is cut short or damaged: it ends before its last record. Copy it again, or use another backup.`,
  );

export const damaged = (file: string, at: number): StartError =>
  new StartError(`${file} is damaged at or after byte ${at}. Copy it again, or use another backup.`);

export function encodeHeader({ migration, keyId }: Pick<Header, 'migration' | 'keyId'>): Buffer {
  const header: Header = {
    format: FORMAT,
    release: VERSION,
    migration,
    keyId,
    createdAt: new Date().toISOString(),
  };
  const json = JSON.stringify({ ...header, salt: randomBytes(32).toString('hex') });
  return Buffer.from(`${KIND}${json}\n${hash('sha256', json)}\n`);
}

/** Needs no secret. The checksum is what tells a damaged header from a wrong secret. */
export async function readHeader(
  handle: FileHandle,
  file: string,
): Promise<{ header: Header; bytes: Buffer }> {
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(MOST_BYTES), 0, MOST_BYTES, 0);
  const text = buffer.toString('latin1', 0, bytesRead);
  if (!KIND.startsWith(text.slice(0, KIND.length))) throw new StartError(`${file} is not a Patchbay backup.`);
  const [, json = '', checksum = '', rest] = text.split('\n');
  if (rest === undefined) throw cutShort(file);
  if (hash('sha256', json) !== checksum) throw damaged(file, 0);

  const header = headerSchema.parse(JSON.parse(json));
  if (header.format > FORMAT || !isKnownMigration(header.migration))
    throw new StartError(`${file} is from a newer release (${header.release}). Upgrade Patchbay.`);
  return { header, bytes: buffer.subarray(0, `${KIND}${json}\n${checksum}\n`.length) };
}
