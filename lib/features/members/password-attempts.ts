import { PatchbayError } from '@/lib/platform/errors';
import { secondsToWait, type Limiter, type RateLimits } from '@/lib/platform/rate-limits';

const WINDOW = { duration: 15 * 60, isRefunded: true };

/** Limits wrong passwords. The tight limit is per address, so one stranger cannot lock an account's owner out. */
export class PasswordAttempts {
  readonly #perPair: Limiter;
  readonly #perAddress: Limiter;
  readonly #perAccount: Limiter;

  constructor(limits: RateLimits) {
    this.#perPair = limits('passwords by pair', { points: 10, ...WINDOW });
    this.#perAddress = limits('passwords by address', { points: 50, ...WINDOW });
    this.#perAccount = limits('passwords by account', { points: 100, ...WINDOW });
  }

  /** Counts before checking, so that guesses sent in parallel count too. A right password is refunded. */
  async guard(account: string, address: string, check: () => Promise<boolean>): Promise<boolean> {
    const counters = [
      [this.#perPair, `${address} ${account}`],
      [this.#perAddress, address],
      [this.#perAccount, account],
    ] as const;
    try {
      for (const [limiter, key] of counters) await limiter.consume(key);
    } catch (refusal) {
      const retryAfterSeconds = secondsToWait(refusal);
      const message = `Too many wrong passwords. Try again in ${Math.ceil(retryAfterSeconds / 60)} min.`;
      throw new PatchbayError('TOO_MANY_REQUESTS', message, { retryAfterSeconds });
    }
    const isRight = await check();
    if (isRight) for (const [limiter, key] of counters) await limiter.reward(key);
    return isRight;
  }
}
