import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/**
 * Where a secret is stored. Ciphertext copied to another row or column does not open. For `rotate-key` to find it, the
 * column's name begins with `sealed`, and `rowId` is the primary key's values joined by slashes.
 */
export interface SecretPlace {
  rowId: string;
  column: string;
}

/** Every key of the instance, derived from its one root secret. */
export class Keyring {
  readonly keyId: string;
  readonly sessionSecret: string;
  readonly tokenKey: Buffer;
  readonly backupKey: Buffer;
  readonly #encryptionKey: Buffer;

  constructor(rootSecret: string) {
    const derive = (purpose: string, bytes: number): Buffer =>
      Buffer.from(hkdfSync('sha256', rootSecret, 'patchbay', purpose, bytes));
    this.keyId = derive('key id', 6).toString('hex');
    this.sessionSecret = derive('sessions', 32).toString('base64url');
    this.tokenKey = derive('signed tokens', 32);
    this.backupKey = derive('backups', 32);
    this.#encryptionKey = derive('stored secrets', 32);
  }

  /** Answers `<key id>.<base64url of nonce, ciphertext and tag>`. */
  seal(plaintext: string, place: SecretPlace): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.#encryptionKey, nonce).setAAD(binding(place));
    const sealed = Buffer.concat([
      nonce,
      cipher.update(plaintext, 'utf8'),
      cipher.final(),
      cipher.getAuthTag(),
    ]);
    return `${this.keyId}.${sealed.toString('base64url')}`;
  }

  open(stored: string, place: SecretPlace): string {
    const [keyId, encoded = ''] = stored.split('.');
    if (keyId !== this.keyId)
      throw new Error(`${place.column} of ${place.rowId} was sealed with another key.`);
    const sealed = Buffer.from(encoded, 'base64url');
    const decipher = createDecipheriv('aes-256-gcm', this.#encryptionKey, sealed.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    });
    decipher.setAAD(binding(place)).setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([
      decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)),
      decipher.final(),
    ]).toString();
  }
}

function binding({ rowId, column }: SecretPlace): Buffer {
  return Buffer.from(`${rowId}/${column}`);
}
