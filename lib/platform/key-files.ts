import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { flush } from './flush';
import { Keyring } from './keyring';

export const newSecret = (): string => randomBytes(32).toString('base64url');

/** Empty when there is no such file. */
export const readSecret = (file: string): string =>
  existsSync(file) ? readFileSync(file, 'utf8').trim() : '';

/** Where a secret waits until the database is under it, and where it goes when it has been replaced. */
export const asideFile = (keyFile: string, keyId: string): string => `${keyFile}.${keyId}`;

/** The secret with this id, from the first of the files that has it. */
export function findSecret(files: string[], keyId: string): string | undefined {
  return files.map(readSecret).find((secret) => secret && new Keyring(secret).keyId === keyId);
}

/** Comes before the commit that needs the secret, so that no crash can lose it. */
export async function stageSecret(keyFile: string, secret: string): Promise<void> {
  const { keyId } = new Keyring(secret);
  if (findSecret([keyFile, asideFile(keyFile, keyId)], keyId)) return;
  await writeFile(asideFile(keyFile, keyId), `${secret}\n`, { mode: 0o600, flush: true });
  await flush(dirname(keyFile));
}

/** Makes the secret with this id the key file, if it is waiting. The one that it replaces is kept for older backups. */
export async function promoteSecret(keyFile: string, keyId: string): Promise<void> {
  if (!findSecret([asideFile(keyFile, keyId)], keyId)) return;
  const replaced = readSecret(keyFile);
  if (replaced) await rename(keyFile, asideFile(keyFile, new Keyring(replaced).keyId));
  await rename(asideFile(keyFile, keyId), keyFile);
  await flush(dirname(keyFile));
}
