import { RateLimiterMemory, RateLimiterRes, type RateLimiterAbstract } from 'rate-limiter-flexible';

export interface Rate {
  points: number;
  /** In seconds. */
  duration: number;
  /** Whether `reward` gives points back, so that a refusal may not last until the window ends. */
  isRefunded?: boolean;
}

export type Limiter = Pick<RateLimiterAbstract, 'consume' | 'reward'>;

/** The limiter of that name, which counts together on all replicas. */
export type RateLimits = (name: string, rate: Rate) => Limiter;

export function keptByName(make: RateLimits): RateLimits {
  const made = new Map<string, Limiter>();
  return (name, rate) => {
    const limiter = made.get(name) ?? make(name, rate);
    made.set(name, limiter);
    return limiter;
  };
}

export function limitsInMemory(): RateLimits {
  return keptByName((_name, { points, duration }) => new RateLimiterMemory({ points, duration }));
}

/** Takes what `consume` rejected with. A failure of the store is thrown on, so that nothing passes uncounted. */
export function secondsToWait(refusal: unknown): number {
  if (!(refusal instanceof RateLimiterRes)) throw refusal;
  return Math.max(1, Math.ceil(refusal.msBeforeNext / 1000));
}
