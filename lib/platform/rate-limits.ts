import { RateLimiterMemory, RateLimiterRes, type RateLimiterAbstract } from 'rate-limiter-flexible';

export interface Rate {
  points: number;
  /** In seconds. */
  duration: number;
  /** Whether `reward` gives points back, so that a refusal may not last until the window ends. */
  isRefunded?: boolean;
}

export type Limiter = Pick<RateLimiterAbstract, 'consume' | 'reward'>;

/** Makes a limiter. Those of one name count together on all replicas. */
export type RateLimits = (name: string, rate: Rate) => Limiter;

export const limitsInMemory: RateLimits = (_name, { points, duration }) =>
  new RateLimiterMemory({ points, duration });

/** Takes what `consume` rejected with. A failure of the store is thrown on, so that nothing passes uncounted. */
export function secondsToWait(refusal: unknown): number {
  if (!(refusal instanceof RateLimiterRes)) throw refusal;
  return Math.max(1, Math.ceil(refusal.msBeforeNext / 1000));
}
