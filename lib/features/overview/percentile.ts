export interface Bucket {
  /** Its values are above `above`, up to `within`. */
  above: number;
  within: number;
  count: number;
}

/** Takes the values of a bucket as spread evenly over it, as Prometheus does. The buckets ascend. */
export function percentile(buckets: Bucket[], share: number): number | null {
  let rank = share * buckets.reduce((sum, { count }) => sum + count, 0);
  for (const { above, within, count } of buckets) {
    if (count > 0 && rank <= count) return Math.round(above + ((within - above) * rank) / count);
    rank -= count;
  }
  return null;
}
