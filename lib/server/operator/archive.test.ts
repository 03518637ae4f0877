import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { latestMigration } from '@/lib/platform/database/operator/schema';
import { Keyring } from '@/lib/platform/keyring';
import { scratchDirectory } from '@/test/support/scratch';
import { encodeArchive, openArchive, type Entry } from './archive';

const scratch = scratchDirectory();
afterAll(scratch.remove);
const keyring = new Keyring('a'.repeat(32));
const upload = (bytes: Uint8Array | string): Entry => ({
  kind: 'upload',
  id: 'file_1',
  bytes: Buffer.from(bytes),
});

/** The header, and each record. */
async function encode(entries: Entry[]) {
  const pieces: Buffer[] = [];
  const source = (async function* () {
    yield* entries;
  })();
  for await (const piece of encodeArchive(keyring, latestMigration(), source)) pieces.push(piece);
  return pieces;
}

async function decode(pieces: Buffer[], key = keyring) {
  const file = join(scratch.path, 'backup');
  writeFileSync(file, Buffer.concat(pieces));
  const archive = await openArchive(file);
  const entries: Entry[] = [];
  try {
    for await (const entry of archive.entries(key)) entries.push(entry);
  } finally {
    await archive.close();
  }
  return entries;
}

test('any entries come back as they were, in order', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.uint8Array().map(upload)), async (entries) => {
      expect(await decode(await encode(entries))).toEqual(entries);
    }),
    { numRuns: 50 },
  );
});

test('a change to any byte, and a cut at any place, is refused with its cause', async () => {
  const whole = Buffer.concat(await encode([upload('one'), upload('two')]));
  for (let at = 0; at < whole.length; at++) {
    const changed = Buffer.from(whole).fill(whole[at]! ^ 1, at, at + 1);
    await expect(decode([changed])).rejects.toThrow(/damaged|not a Patchbay backup/);
    await expect(decode([whole.subarray(0, at)])).rejects.toThrow(/cut short/);
  }
});

test('no record can be moved, dropped, added or taken from another backup', async () => {
  const entries = [upload('one'), upload('two')];
  const [header, one, two, end] = await encode(entries);
  const [, foreign] = await encode(entries);
  for (const records of [
    [two, one, end],
    [one, end],
    [one, two, end, end],
    [foreign, two, end],
  ])
    await expect(decode([header, ...records] as Buffer[])).rejects.toThrow(/is damaged/);
  await expect(decode([header, one, two, end] as Buffer[], new Keyring('b'.repeat(32)))).rejects.toThrow(
    /is damaged/,
  );
});
