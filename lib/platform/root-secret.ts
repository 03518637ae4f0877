import { writeFileSync } from 'node:fs';
import type { Database } from './database/client';
import { asideFile, findSecret, newSecret, promoteSecret, readSecret } from './key-files';
import { Keyring } from './keyring';
import { StartError, wrongSecret } from './start-error';

/** The secret that a database with this key id was written with. It changes no file. */
export function requireSecret(keyId: string, given: string | undefined, secretFile: string): string {
  const secret = given ?? findSecret([asideFile(secretFile, keyId)], keyId) ?? readSecret(secretFile);
  if (!secret) {
    throw new StartError(
      `The stored secrets cannot be read: PATCHBAY_SECRET is not set and ${secretFile} is missing. Restore one of them.`,
    );
  }
  if (new Keyring(secret).keyId !== keyId) throw wrongSecret(given ? 'PATCHBAY_SECRET' : secretFile);
  return secret;
}

async function adoptSecret(db: Database, given: string | undefined, secretFile: string): Promise<string> {
  if (!given && !readSecret(secretFile))
    writeFileSync(secretFile, `${newSecret()}\n`, { mode: 0o600, flush: true });
  // Replicas may start together on an empty database. The first to write decides.
  const { value } = await db.instanceValue.upsert({
    where: { key: 'keyId' },
    create: { key: 'keyId', value: new Keyring(given ?? readSecret(secretFile)).keyId },
    update: { key: 'keyId' },
  });
  return value;
}

/** Finds or makes the root secret, and makes sure that it is the one this database was written with. */
export async function loadKeyring(
  db: Database,
  given: string | undefined,
  secretFile: string,
): Promise<Keyring> {
  const stored = await db.instanceValue.findUnique({ where: { key: 'keyId' } });
  const keyId = stored?.value ?? (await adoptSecret(db, given, secretFile));
  // `rotate-key` or `restore` may have been killed between its commit and this step.
  if (!given) await promoteSecret(secretFile, keyId);
  return new Keyring(requireSecret(keyId, given, secretFile));
}
