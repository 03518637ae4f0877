import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { PatchbayError } from '@/lib/platform/errors';

const WINDOW_SECONDS = 15 * 60;

/** Limits wrong passwords. The tight limit is per address, so one stranger cannot lock an account's owner out. */
export class PasswordAttempts {
  readonly #perPair = new RateLimiterMemory({ points: 10, duration: WINDOW_SECONDS });
  readonly #perAddress = new RateLimiterMemory({ points: 50, duration: WINDOW_SECONDS });
  readonly #perAccount = new RateLimiterMemory({ points: 100, duration: WINDOW_SECONDS });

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
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      const retryAfterSeconds = Math.ceil(refusal.msBeforeNext / 1000);
      const message = `Too many wrong passwords. Try again in ${Math.ceil(retryAfterSeconds / 60)} min.`;
      throw new PatchbayError('TOO_MANY_REQUESTS', message, { retryAfterSeconds });
    }
    const isRight = await check();
    if (isRight) for (const [limiter, key] of counters) await limiter.reward(key);
    return isRight;
  }
}
