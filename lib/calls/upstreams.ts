import { LRUCache } from 'lru-cache';
import { McpFailure } from '@/lib/mcp/failure';
import { listTools } from '@/lib/mcp/list-tools';
import type { McpSession } from '@/lib/mcp/session';
import { SessionPool, type Lease } from '@/lib/mcp/session-pool';
import { unlessAborted, type StopSignal } from '@/lib/platform/abort';
import type { GuardedHttp } from '@/lib/platform/http/client';
import type { Identity } from './identity';
import { judgeListing } from './rules/allowlist';
import type { ToolCatalog, ToolTarget } from './types';

const CATALOG_TTL_MS = 30_000;

/** One call's, or one listing's, use of a server. Must be released. */
export interface Visit {
  identity: Identity;
  /** Runs `work` in the session. If the server has forgotten that, opens another and runs it once more. */
  inSession: <Result>(work: (session: McpSession) => Promise<Result>) => Promise<Result>;
  catalog: (fresh?: boolean) => Promise<ToolCatalog>;
  release: () => void;
}

/** The kept sessions and cached catalogs of every server, apart for each identity. */
export class Upstreams {
  readonly #http: GuardedHttp;
  readonly #pool = new SessionPool();
  // An entry counts only for the very target it was read for, so any change of settings outdates it.
  readonly #catalogs = new LRUCache<string, { target: ToolTarget; catalog: Promise<ToolCatalog> }>({
    max: 10_000,
    ttl: CATALOG_TTL_MS,
    ttlAutopurge: true,
  });

  constructor(http: GuardedHttp) {
    this.#http = http;
  }

  get keptSessions(): number {
    return this.#pool.size;
  }

  visit(target: ToolTarget, identity: Identity, signal?: StopSignal): Visit {
    let lease: Lease | undefined;
    const release = (): void => {
      lease?.release();
      lease = undefined;
    };
    const attempt: Visit['inSession'] = async (work) => {
      lease ??= this.#lease(target, identity);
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
          ? this.#cachedCatalog(target, identity, fresh)
          : this.#readCatalog(target, { identity, inSession }),
        signal,
      );
    return { identity, inSession, catalog, release };
  }

  /** Closes the sessions of a tool, a contact, a member or a gateway client, once their running calls have ended. */
  disconnect(toolOrOwnerId: string): void {
    this.#pool.discard(toolOrOwnerId);
  }

  close(): Promise<void> {
    this.#catalogs.clear();
    return this.#pool.close();
  }

  #cachedCatalog(target: ToolTarget, identity: Identity, fresh: boolean): Promise<ToolCatalog> {
    const { key } = identity;
    const cached = this.#catalogs.get(key);
    if (!fresh && cached?.target === target) return cached.catalog;

    // A visit of its own, because others wait for this listing even if its first caller gives up.
    const visit = this.visit(target, identity);
    const catalog = this.#readCatalog(target, visit).finally(visit.release);
    this.#catalogs.set(key, { target, catalog });
    catalog.catch(() => this.#catalogs.peek(key)?.catalog === catalog && this.#catalogs.delete(key));
    return catalog;
  }

  async #readCatalog(
    target: ToolTarget,
    { identity, inSession }: Pick<Visit, 'identity' | 'inSession'>,
  ): Promise<ToolCatalog> {
    const listed = await inSession(listTools);
    const listing = identity.secrecy().result.value(listed);
    const catalog = judgeListing(listing, target);
    if (!identity.organization || ![...catalog.entries.values()].some(({ changed }) => changed))
      return catalog;

    const visit = this.visit(target, await identity.organization());
    const own = await visit
      .catalog()
      .catch(() => undefined)
      .finally(visit.release);
    return judgeListing(listing, target, own);
  }

  #lease(target: ToolTarget, { key, personId, thread, isPersonal, headers, bearer }: Identity): Lease {
    const isKept = target.sessionMode === 'reuse';
    return this.#pool.lease({
      http: this.#http.forTool(target.id),
      serverId: target.id,
      ownerId: personId ?? thread,
      key: isKept ? `${key}/${thread ?? ''}` : undefined,
      options: {
        url: target.url,
        headers,
        bearer,
        isPersonal: !isKept || isPersonal,
        timeoutMs: target.timeoutSeconds * 1000,
        onListChanged: isKept ? () => this.#catalogs.delete(key) : undefined,
      },
    });
  }
}
