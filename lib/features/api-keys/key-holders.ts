import { hash } from 'node:crypto';
import type { Changes } from '@/lib/platform/changes';
import type { Database } from '@/lib/platform/database/client';
import { PatchbayError } from '@/lib/platform/errors';
import { LoadCache } from '@/lib/platform/load-cache';
import type { Actor } from '../scope';
import { namesIn } from '../tools/store';

export interface KeyHolder extends Actor {
  /** Set for a gateway key, which can only call these agents. */
  gateway: { agentIds: string[]; mayActForContacts: boolean } | null;
}

/** Keys are long and random, so a fast hash is enough. */
export function storedFormOf(key: string): { hash: string; hint: string } {
  return { hash: hash('sha256', key), hint: key.slice(-4) };
}

/** Finds who an API key stands for. A key in use costs one database visit a minute. */
export class KeyHolders {
  readonly #byHash: LoadCache<KeyHolder>;

  constructor(db: Database, changes: Changes) {
    this.#byHash = new LoadCache((keyHash) => loadHolder(db, keyHash), { max: 10_000, ttl: 60_000 });
    changes.on('apiKey', () => this.#byHash.clear()).on('reset', () => this.#byHash.clear());
  }

  /** Takes the value of an `Authorization` header, and refuses a gateway key. */
  async find(authorization: string | undefined): Promise<Actor | null> {
    const holder = await this.findForGateway(authorization);
    if (!holder?.gateway) return holder;
    throw new PatchbayError('FORBIDDEN', 'A gateway key can only call its agents, at /mcp/{agent slug}.');
  }

  findForGateway(authorization: string | undefined): Promise<KeyHolder | null> | null {
    const key = /^(?:api-key|bearer)\s+(.+)$/i.exec(authorization?.trim() ?? '')?.[1];
    return key ? this.#byHash.get(storedFormOf(key).hash) : null;
  }
}

async function loadHolder(db: Database, keyHash: string): Promise<KeyHolder | null> {
  const key = await db.apiKey.findUnique({ where: { hash: keyHash } });
  if (!key) return null;
  await db.apiKey.updateMany({ where: { id: key.id }, data: { lastUsedAt: new Date() } });
  const { id, name, organizationId, role, isOperator, mayActForContacts } = key;
  const agentIds = namesIn(key.agentIds);
  const gateway = agentIds && { agentIds, mayActForContacts };
  return {
    id,
    name,
    organizationId,
    role,
    isOperator,
    memberId: null,
    userId: null,
    sessionId: null,
    gateway,
  };
}
