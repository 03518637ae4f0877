import { hash } from 'node:crypto';
import type { Changes } from '@/lib/platform/changes';
import type { Database } from '@/lib/platform/database/client';
import { LoadCache } from '@/lib/platform/load-cache';
import type { Actor } from '../scope';

/** Keys are long and random, so a fast hash is enough. */
export function storedFormOf(key: string): { hash: string; hint: string } {
  return { hash: hash('sha256', key), hint: key.slice(-4) };
}

/** Finds who an API key stands for. A key in use costs one database visit a minute. */
export class KeyHolders {
  readonly #byHash: LoadCache<Actor>;

  constructor(db: Database, changes: Changes) {
    this.#byHash = new LoadCache((keyHash) => loadHolder(db, keyHash), { max: 10_000, ttl: 60_000 });
    changes.on('apiKey', () => this.#byHash.clear());
  }

  /** Takes the value of an `Authorization` header. */
  async find(authorization: string | undefined): Promise<Actor | null> {
    const key = /^(?:api-key|bearer)\s+(.+)$/i.exec(authorization?.trim() ?? '')?.[1];
    return key ? this.#byHash.get(storedFormOf(key).hash) : null;
  }
}

async function loadHolder(db: Database, keyHash: string): Promise<Actor | null> {
  const key = await db.apiKey.findUnique({ where: { hash: keyHash } });
  if (!key) return null;
  await db.apiKey.updateMany({ where: { id: key.id }, data: { lastUsedAt: new Date() } });
  const { id, name, organizationId, role, isOperator } = key;
  return { id, name, organizationId, role, isOperator, memberId: null, userId: null, sessionId: null };
}
