import { Mutex } from 'async-mutex';
import type { CreditPool, Funds } from '@/lib/platform/database/credit-pool';
import type { Category } from '@/lib/platform/database/generated/client';
import { PatchbayError } from '@/lib/platform/errors';

/**
 * A busy replica also holds this part of what is left, so that few calls wait for the database. It is nothing
 * once the balance runs low, so the last credits go to whichever replica needs them.
 */
const SPARE_SHARE = 0.001;

export interface Reservation {
  price: number;
  /** Once the call is recorded. Releasing twice is releasing once. A promise means that credits are on their way back to the other replicas. */
  release: () => Promise<void> | undefined;
}

interface Waiter {
  category: Category;
  resolve: (reservation: Reservation) => void;
  reject: (error: unknown) => void;
}

interface Decision extends Pick<Funds, 'prices'> {
  held: number;
  spare: number;
  verdicts: { waiter: Waiter; price: number; left: number }[];
}

/** The part of one organization's balance that this process holds, and what its running calls have set aside of that. */
export class Purse {
  #prices: Funds['prices'] = null;
  #held = 0;
  #spare = 0;
  #reserved = 0;
  #changes = 0;
  #isCurrent = false;
  /** Set while a refill has the turn, and may be lowering the hold. */
  #refilling: Promise<void> | undefined;
  #wasUsed = false;
  #waiting: Waiter[] = [];
  #nextRefill: Promise<void> | undefined;
  /** Refills and charges both change the hold, here and in the database, so they take turns. */
  readonly #turn = new Mutex();

  constructor(
    private readonly organizationId: string,
    private readonly pool: CreditPool,
  ) {}

  reserve(category: Category): Reservation | Promise<Reservation> {
    this.#wasUsed = true;
    const price = this.#prices?.[category] ?? 0;
    // Its spare part will most likely do. Asking for another trip at once would never let the trips end.
    if (this.#refilling && price > 0) return this.#refilling.then(() => this.reserve(category));
    const isCovered = price === 0 || price <= this.#held - this.#reserved;
    if (this.#isCurrent && isCovered) return this.#setAside(price);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ category, resolve, reject });
      void this.#refill();
    });
  }

  spend(credits: number, commit: () => Promise<void>): Promise<void> {
    return this.#turn.runExclusive(async () => {
      try {
        await commit();
        this.#held = Math.max(this.#held - credits, 0);
      } catch (error) {
        // A commit whose answer was lost may have happened.
        this.#isCurrent = false;
        throw error;
      }
    });
  }

  /** The account has changed. */
  forget(): void {
    this.#isCurrent = false;
    this.#changes++;
  }

  /** Keeps the hold from lapsing, and hands back the spare part if no call has come since the last time. */
  async renew(): Promise<void> {
    const isIdle = !this.#wasUsed;
    this.#wasUsed = false;
    if (this.#held > 0) await this.#refill(isIdle);
  }

  #setAside(price: number): Reservation {
    this.#reserved += price;
    let isReleased = price === 0;
    const release = (): Promise<void> | undefined => {
      if (isReleased) return undefined;
      isReleased = true;
      this.#reserved -= price;
      const isHoarding = this.pool.isShared && this.#held - this.#reserved > this.#spare;
      return isHoarding ? this.#refill() : undefined;
    };
    return { price, release };
  }

  /** One trip to the database serves all who are waiting when its turn comes. A failure goes to them. */
  #refill(isIdle = false): Promise<void> {
    return (this.#nextRefill ??= this.#makeTrip(isIdle));
  }

  async #makeTrip(isIdle: boolean): Promise<void> {
    let waiting: Waiter[] = [];
    let changes = 0;
    let endTurn: (() => void) | undefined;
    const depart = (): void => {
      this.#nextRefill = undefined;
      waiting = this.#waiting.splice(0);
      changes = this.#changes;
    };
    // Not before there is a connection: calls and the log wait for the turn, and must not wait for a busy pool.
    const takeTurn = async (): Promise<void> => {
      endTurn = await this.#turn.acquire();
      this.#refilling = this.#nextRefill;
      depart();
    };
    const decide = (funds: Funds): Decision => this.#decide(funds, waiting, !isIdle || waiting.length > 0);
    try {
      this.#accept(await this.pool.hold(this.organizationId, takeTurn, decide));
      this.#isCurrent = changes === this.#changes;
    } catch (error) {
      if (!endTurn) depart();
      this.#isCurrent = false;
      for (const { reject } of waiting) reject(error);
    } finally {
      if (endTurn) this.#refilling = undefined;
      endTurn?.();
    }
  }

  #decide({ prices, available }: Funds, waiting: Waiter[], wantsSpare: boolean): Decision {
    let left = Math.max(available - this.#reserved, 0);
    const verdicts = waiting.map((waiter) => {
      const verdict = { waiter, price: prices?.[waiter.category] ?? 0, left };
      if (verdict.price <= left) left -= verdict.price;
      return verdict;
    });
    const share = this.pool.isShared ? (wantsSpare ? SPARE_SHARE : 0) : 1;
    const spare = Math.floor(left * share);
    return { prices, held: available - left + spare, spare, verdicts };
  }

  #accept({ prices, held, spare, verdicts }: Decision): void {
    this.#prices = prices;
    this.#held = held;
    this.#spare = spare;
    for (const { waiter, price, left } of verdicts) {
      if (price <= left) waiter.resolve(this.#setAside(price));
      else waiter.reject(tooFewCredits(waiter.category, price, left));
    }
  }
}

function tooFewCredits(category: Category, price: number, available: number): PatchbayError {
  const message = `There are not enough credits: a ${category} costs ${price}, with ${available} left. The operator can top them up.`;
  return new PatchbayError('INSUFFICIENT_CREDITS', message);
}
