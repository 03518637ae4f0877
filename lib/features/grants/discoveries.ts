import { LRUCache } from 'lru-cache';
import { staticHeaders } from '@/lib/calls/rules/headers';
import { discover, type Discovery } from '@/lib/oauth/discovery';
import { wireOf } from '@/lib/oauth/wire';
import type { GuardedHttp } from '@/lib/platform/http/client';
import type { Target } from '../tools/targets';

const DISCOVERY_MS = 20_000;

/** What each tool's server says about its authorization, for five minutes or until the tool changes. */
export class Discoveries {
  readonly #http: GuardedHttp;
  readonly #byTool = new LRUCache<string, { target: Target; found: Promise<Discovery> }>({
    max: 1000,
    ttl: 5 * 60_000,
  });

  constructor(http: GuardedHttp) {
    this.#http = http;
  }

  /** Throws `OAuthFailure`, which is not remembered. */
  of(target: Target): Promise<Discovery> {
    const known = this.#byTool.get(target.id);
    if (known?.target === target) return known.found;
    const wire = wireOf(this.#http.forTool(target.id), DISCOVERY_MS);
    const found = discover(
      wire,
      { url: target.url, headers: staticHeaders(target.headers) },
      target.registry ?? {},
    );
    this.#byTool.set(target.id, { target, found });
    found.catch(() => this.drop(target.id));
    return found;
  }

  drop(toolId: string): void {
    this.#byTool.delete(toolId);
  }
}
