import { createCipheriv, createDecipheriv, hkdfSync } from 'node:crypto';
import { open } from 'node:fs/promises';
import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import { z } from 'zod';
import type { Keyring } from '@/lib/platform/keyring';
import { cutShort, damaged, encodeHeader, readHeader, type Header } from './archive-header';
import { mapAhead } from './map-ahead';

// After the header come records, each a length and that many bytes of AES-256-GCM. The key is derived from the header,
// and the nonce is the record's number. The last record is empty. So none can be changed, moved or left out.
const LENGTH_BYTES = 4;
const TAG_BYTES = 16;
const MOST_BYTES = 2 ** 29;
const CHUNK_BYTES = 256 * 1024;
const QUICK = { chunkSize: CHUNK_BYTES, params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

const labelSchema = z.union([
  z.object({ kind: z.literal('rows'), table: z.string() }),
  z.object({ kind: z.enum(['upload', 'erased']), id: z.string().regex(/^\w+$/) }),
]);

/** Stored as a line of JSON and the bytes, compressed together. All rows come before the uploads. */
export type Entry = z.output<typeof labelSchema> & { bytes: Buffer };

const keyFor = (keyring: Keyring, header: Buffer): Buffer =>
  Buffer.from(hkdfSync('sha256', keyring.backupKey, header, 'records', 32));

function nonce(number: number): Buffer {
  const bytes = Buffer.alloc(12);
  bytes.writeUIntBE(number, 6, 6);
  return bytes;
}

function sealRecord(key: Buffer, number: number, plain: Buffer): Buffer {
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32BE(plain.length + TAG_BYTES);
  const cipher = createCipheriv('aes-256-gcm', key, nonce(number));
  return Buffer.concat([length, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

/** Null unless it is exactly what was sealed. */
function openRecord(key: Buffer, number: number, sealed: Buffer): Buffer | null {
  const decipher = createDecipheriv('aes-256-gcm', key, nonce(number), { authTagLength: TAG_BYTES });
  try {
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(sealed.subarray(0, -TAG_BYTES)), decipher.final()]);
  } catch {
    return null;
  }
}

function pack({ bytes, ...label }: Entry): Promise<Buffer> {
  return promisify(brotliCompress)(Buffer.concat([Buffer.from(`${JSON.stringify(label)}\n`), bytes]), QUICK);
}

async function unpack(packed: Buffer): Promise<Entry> {
  const plain = await promisify(brotliDecompress)(packed, {
    chunkSize: CHUNK_BYTES,
    maxOutputLength: MOST_BYTES,
  });
  const end = plain.indexOf('\n');
  return { ...labelSchema.parse(JSON.parse(plain.toString('utf8', 0, end))), bytes: plain.subarray(end + 1) };
}

export async function* encodeArchive(
  keyring: Keyring,
  migration: string,
  entries: AsyncIterable<Entry>,
): AsyncGenerator<Buffer> {
  const header = encodeHeader({ migration, keyId: keyring.keyId });
  const key = keyFor(keyring, header);
  yield header;
  let number = 0;
  for await (const packed of mapAhead(entries, 3, pack)) yield sealRecord(key, number++, packed);
  yield sealRecord(key, number, Buffer.alloc(0));
}

export interface Archive {
  header: Header;
  /** Reads it to the end, and refuses it unless every byte is as it was written. */
  verify: (keyring: Keyring, signal: AbortSignal) => Promise<void>;
  entries: (keyring: Keyring) => AsyncIterable<Entry>;
  close: () => Promise<void>;
}

export async function openArchive(file: string): Promise<Archive> {
  const handle = await open(file);
  const { header, bytes: headerBytes } = await readHeader(handle, file).catch(async (error: unknown) => {
    await handle.close();
    throw error;
  });
  const { size } = await handle.stat();

  async function read(at: number, length: number): Promise<Buffer> {
    if (at + length > size) throw cutShort(file);
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(length), 0, length, at);
    if (bytesRead < length) throw cutShort(file);
    return buffer;
  }

  async function* records(keyring: Keyring): AsyncGenerator<Buffer> {
    const key = keyFor(keyring, headerBytes);
    for (let number = 0, at = headerBytes.length; ; number++) {
      const length = (await read(at, LENGTH_BYTES)).readUInt32BE();
      const plain = length <= MOST_BYTES && openRecord(key, number, await read(at + LENGTH_BYTES, length));
      if (!plain) throw damaged(file, at);
      at += LENGTH_BYTES + length;
      if (plain.length > 0) yield plain;
      else if (at < size) throw damaged(file, at);
      else return;
    }
  }

  return {
    header,
    async verify(keyring, signal) {
      for await (const _ of records(keyring)) signal.throwIfAborted();
    },
    entries: (keyring) => mapAhead(records(keyring), 2, unpack),
    close: () => handle.close(),
  };
}
