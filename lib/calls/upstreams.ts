import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { McpFailure } from '@/lib/mcp/failure';
import { listTools } from '@/lib/mcp/list-tools';
import type { McpSession } from '@/lib/mcp/session';
import type { Lease, SessionPool } from '@/lib/mcp/session-pool';
import { unlessAborted } from '@/lib/platform/abort';
import { judgeListing } from './rules/allowlist';
import { headersFor } from './rules/headers';
import { secrecyOf, type Secrecy } from './rules/secrets';
import type { ToolCatalog, ToolTarget } from './types';

const CATALOG_TTL_MS = 30_000;

/** One call's, or one listing's, use of a server. Must be released. */
export interface Visit {
  /** Runs `work` in the session. If the server has forgotten that, opens another and runs it once more. */
  inSession: <Result>(work: (session: McpSession) => Promise<Result>) => Promise<Result>;
  catalog: (fresh?: boolean) => Promise<ToolCatalog>;
  release: () => void;
}

interface Derived {
  /** Equal for two targets exactly when they may share sessions. */
  connectionKey: string;
  secrecy: Secrecy;
}

/** The kept sessions and cached catalogs of every server. */
export class Upstreams {
  readonly #pool: SessionPool;
  readonly #derived = new WeakMap<ToolTarget, Derived>();
  // An entry counts only for the very target it was read for, so any change of settings outdates it.
  readonly #catalogs = new LRUCache<string, { target: ToolTarget; catalog: Promise<ToolCatalog> }>({
    max: 2000,
    ttl: CATALOG_TTL_MS,
    ttlAutopurge: true,
  });

  constructor(pool: SessionPool) {
    this.#pool = pool;
  }

  secrecy(target: ToolTarget): Secrecy {
    return this.#derive(target).secrecy;
  }

  visit(target: ToolTarget, conversationId: string | undefined, signal?: AbortSignal): Visit {
    let lease: Lease | undefined;
    const release = (): void => {
      lease?.release();
      lease = undefined;
    };
    const attempt: Visit['inSession'] = async (work) => {
      lease ??= this.#lease(target, conversationId);
      let session: McpSession | undefined;
      try {
        session = await unlessAborted(lease.session, signal);
        return await work(session);
      } finally {
        if (!session?.isUsable) release();
      }
    };
    const inSession: Visit['inSession'] = (work) =>
      attempt(work).catch((error: unknown) => {
        if (error instanceof McpFailure && error.kind === 'session_unknown') return attempt(work);
        throw error;
      });
    const catalog: Visit['catalog'] = (fresh = false) =>
      unlessAborted(
        target.sessionMode === 'reuse'
          ? this.#sharedCatalog(target, conversationId, fresh)
          : readCatalog(target, inSession),
        signal,
      );
    return { inSession, catalog, release };
  }

  /** Closes a tool's sessions, for when it was deleted, switched off or now connects differently. */
  disconnect(toolId: string): void {
    this.#catalogs.delete(toolId);
    this.#pool.discard(toolId);
  }

  close(): Promise<void> {
    this.#catalogs.clear();
    return this.#pool.close();
  }

  #sharedCatalog(
    target: ToolTarget,
    conversationId: string | undefined,
    fresh: boolean,
  ): Promise<ToolCatalog> {
    const cached = this.#catalogs.get(target.id);
    if (!fresh && cached?.target === target) return cached.catalog;

    // A visit of its own, because others wait for this listing even if its first caller gives up.
    const visit = this.visit(target, conversationId);
    const catalog = readCatalog(target, visit.inSession).finally(visit.release);
    this.#catalogs.set(target.id, { target, catalog });
    catalog.catch(
      () => this.#catalogs.peek(target.id)?.catalog === catalog && this.#catalogs.delete(target.id),
    );
    return catalog;
  }

  #lease(target: ToolTarget, conversationId: string | undefined): Lease {
    const isKept = target.sessionMode === 'reuse';
    return this.#pool.lease({
      group: target.id,
      key: isKept ? `${this.#derive(target).connectionKey}/${conversationId ?? ''}` : undefined,
      options: () => ({
        url: target.url,
        headers: headersFor(target.headers, conversationId),
        timeoutMs: target.timeoutSeconds * 1000,
        onListChanged: isKept ? () => this.#catalogs.delete(target.id) : undefined,
      }),
    });
  }

  #derive(target: ToolTarget): Derived {
    let derived = this.#derived.get(target);
    if (!derived) {
      const connection = JSON.stringify([target.id, target.url, target.headers, target.timeoutSeconds]);
      derived = { connectionKey: hash('sha256', connection, 'base64'), secrecy: secrecyOf(target) };
      this.#derived.set(target, derived);
    }
    return derived;
  }
}

async function readCatalog(target: ToolTarget, inSession: Visit['inSession']): Promise<ToolCatalog> {
  return judgeListing(await inSession(listTools), target);
}
