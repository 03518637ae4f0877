import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { Database } from './database/client';
import { Keyring } from './keyring';
import { StartError } from './start-error';

/** Finds or makes the root secret, and makes sure that it is the one this database was written with. */
export async function loadKeyring(
  db: Database,
  given: string | undefined,
  secretFile: string,
): Promise<Keyring> {
  const expected = await db.instanceValue.findUnique({ where: { key: 'keyId' } });
  let secret = given ?? (existsSync(secretFile) ? readFileSync(secretFile, 'utf8').trim() : '');
  if (!secret && expected) {
    throw new StartError(
      `The stored secrets cannot be read: PATCHBAY_SECRET is not set and ${secretFile} is missing. Restore one of them.`,
    );
  }
  if (!secret) {
    secret = randomBytes(32).toString('base64url');
    writeFileSync(secretFile, `${secret}\n`, { mode: 0o600, flush: true });
  }

  const keyring = new Keyring(secret);
  // Replicas may start together on an empty database. The first to write decides.
  const { value } =
    expected ??
    (await db.instanceValue.upsert({
      where: { key: 'keyId' },
      create: { key: 'keyId', value: keyring.keyId },
      update: { key: 'keyId' },
    }));
  if (value !== keyring.keyId) {
    throw new StartError(
      `${given ? 'PATCHBAY_SECRET' : secretFile} is not the secret that this database was encrypted with. ` +
        'Start with the original PATCHBAY_SECRET. Nothing was changed.',
    );
  }
  return keyring;
}
