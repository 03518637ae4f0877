import { LRUCache } from 'lru-cache';
import type { GrantAccess, ToolTarget } from '@/lib/calls/types';
import type { Client } from '@/lib/oauth/client';
import { LoadCache } from '@/lib/platform/load-cache';
import { limitsInMemory, type Limiter, type RateLimits } from '@/lib/platform/rate-limits';
import { FLOW_SECONDS } from './codes';
import { Discoveries } from './discoveries';
import { LiveGrant, type GrantDeps, type GrantEvents } from './live-grant';

const MOST_KEPT = 50_000;

/** What is kept in memory about grants. A warm call reads nothing from the database. */
export class Grants {
  readonly discoveries: Discoveries;
  /** Wrong confirmation codes, by tool and holder. */
  readonly codeAttempts: Limiter;
  /** Registrations under way, so that people who connect at once share one client. */
  readonly registrations = new Map<string, Promise<Client>>();
  readonly #deps: GrantDeps;
  readonly #events: GrantEvents;
  /** Wrapped, so that "none" is remembered too. */
  readonly #byHolder = new LoadCache((key) => this.#load(key), { max: MOST_KEPT });
  /** Outlives the entries above, so that open MCP sessions and new calls go on sharing one object. */
  readonly #byId = new LRUCache<string, LiveGrant>({ max: MOST_KEPT });
  readonly #work = new Set<Promise<unknown>>();

  constructor(deps: GrantDeps, limits: RateLimits = limitsInMemory()) {
    this.codeAttempts = limits('codes', { points: 10, duration: FLOW_SECONDS, isRefunded: true });
    this.#deps = deps;
    this.discoveries = new Discoveries(deps.http);
    this.#events = {
      onRefusal: (toolId) => this.discoveries.drop(toolId),
      onWork: (work) => {
        const done = (): boolean => this.#work.delete(work);
        this.#work.add(work);
        work.then(done, done);
      },
    };
    for (const change of ['tool', 'organization', 'holderRemoved', 'reset'] as const) {
      deps.changes.on(change, () => this.#byHolder.clear());
    }
    deps.changes.on('grant', ({ toolId, holderId, endedId }) => {
      this.#byHolder.drop(`${toolId} ${holderId}`);
      if (!endedId) return;
      this.#byId.get(endedId)?.adopt(null);
      this.#byId.delete(endedId);
    });
  }

  /** Null too for a grant that has to be connected again, or was given for another origin or resource. */
  async find(target: ToolTarget, holderId: string): Promise<GrantAccess | null> {
    const grant = (await this.#byHolder.get(`${target.id} ${holderId}`))?.grant;
    if (!grant || grant.refusal) return null;
    const current = await this.#deps.targets.get(target.organizationId, target.id);
    return grant.isFor(target.url, current?.registry?.resourceIdentifier) ? grant : null;
  }

  /** Call after a holder's grant was made, replaced or deleted. `endedId` is the grant that is no more. */
  changed(toolId: string, holderId: string, endedId: string | undefined): void {
    this.#deps.changes.emit('grant', { toolId, holderId, endedId });
  }

  /** Waits for running refreshes. Cutting one off would lose the only refresh token that still works. */
  async drain(): Promise<void> {
    while (this.#work.size > 0) await Promise.allSettled(this.#work);
  }

  async #load(key: string): Promise<{ grant: LiveGrant | null }> {
    const [toolId = '', holderId = ''] = key.split(' ');
    const row = await this.#deps.db.grant.findUnique({ where: { toolId_holderId: { toolId, holderId } } });
    if (!row) return { grant: null };
    const grant = this.#byId.get(row.id) ?? new LiveGrant(this.#deps, this.#events, row);
    grant.adopt(row);
    this.#byId.set(row.id, grant);
    return { grant };
  }
}
