/** The upper bounds, in milliseconds, of the histogram that charts read percentiles from. */
export const LATENCY_BOUNDS: readonly number[] = [
  2, 5, 10, 20, 35, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 5000, 10_000, 20_000,
  30_000, 60_000, 180_000, 600_000,
];

/** A call that took longer than the last bound counts towards that one. */
export function latencyBucket(durationMs: number): number {
  return LATENCY_BOUNDS.find((bound) => durationMs <= bound) ?? Math.max(...LATENCY_BOUNDS);
}
