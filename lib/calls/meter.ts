import type { Changes } from '@/lib/platform/changes';
import type { CreditPool } from '@/lib/platform/database/credit-pool';
import type { Category } from '@/lib/platform/database/generated/client';
import type { Charge } from '@/lib/platform/database/log-writer';
import { Purse, type Reservation } from './purse';

const RENEWAL_MS = 1000;

/** Sets a call's price aside before it is sent. The charge itself is committed with the call's execution. */
export class Meter {
  readonly #pool: CreditPool;
  readonly #purses = new Map<string, Purse>();
  readonly #renewals: NodeJS.Timeout | undefined;

  constructor(pool: CreditPool, changes: Changes) {
    this.#pool = pool;
    changes.on('credits', (organizationId) => this.#purses.get(organizationId)?.forget());
    changes.on('reset', () => this.#purses.forEach((purse) => purse.forget()));
    if (pool.isShared) this.#renewals = setInterval(() => void this.#renew(), RENEWAL_MS).unref();
  }

  reserve(organizationId: string, category: Category): Reservation | Promise<Reservation> {
    return this.#purse(organizationId).reserve(category);
  }

  /** Runs the commit that holds these charges. */
  charging(charges: Charge[], commit: () => Promise<void>): Promise<void> {
    const owed = new Map<Purse, number>();
    for (const { organizationId, credits } of charges) {
      const purse = this.#purse(organizationId);
      owed.set(purse, (owed.get(purse) ?? 0) + credits);
    }
    return [...owed].reduce(
      (inner, [purse, credits]) =>
        () =>
          purse.spend(credits, inner),
      commit,
    )();
  }

  /** Hands back what this replica holds, once no call is running. */
  async close(): Promise<void> {
    if (!this.#renewals) return;
    clearInterval(this.#renewals);
    // The first round finds a purse in use, and the second finds it idle.
    await this.#renew();
    await this.#renew();
  }

  async #renew(): Promise<void> {
    await Promise.all([...this.#purses.values()].map((purse) => purse.renew()));
  }

  #purse(organizationId: string): Purse {
    let purse = this.#purses.get(organizationId);
    if (!purse) this.#purses.set(organizationId, (purse = new Purse(organizationId, this.#pool)));
    return purse;
  }
}
