import { readdirSync, readFileSync } from 'node:fs';

/** Linux counts CPU time in hundredths of a second. */
const TICK_MICROS = 10_000;

/** @type {(values: ArrayLike<number>, share?: number) => number} */
export const percentile = (values, share = 0.5) =>
  Float64Array.from(values).toSorted()[Math.floor(values.length * share)] ?? NaN;

/** @type {(work: () => Promise<unknown>, times: number) => Promise<number>} The median in milliseconds, after one run to warm up. */
export async function medianMs(work, times) {
  await work();
  const samples = [];
  while (samples.length < times) {
    const start = performance.now();
    await work();
    samples.push(performance.now() - start);
  }
  return percentile(samples);
}

/** @type {(work: () => Promise<unknown>, total: number) => Promise<number>} Runs per second, from 32 clients. */
export async function perSecond(work, total) {
  let left = total;
  const start = performance.now();
  await Promise.all(
    Array.from({ length: 32 }, async () => {
      while (left-- > 0) await work();
    }),
  );
  return (total * 1000) / (performance.now() - start);
}

/**
 * CPU time so far and resident memory now, of a process with all its threads and descendants.
 * @param {number} pid
 * @returns {{cpuMicros: number, megabytes: number}}
 */
export function usageOf(pid) {
  const read = (/** @type {string} */ file) => readFileSync(`/proc/${file}`, 'utf8');
  /** The fields of proc(5) from the third on. @param {string | number} id */
  const statOf = (id) =>
    read(`${id}/stat`)
      .replace(/^.*\) /s, '')
      .split(' ')
      .map(Number);
  const children = readdirSync('/proc').filter((name) => {
    try {
      return /^\d+$/.test(name) && statOf(name)[1] === pid;
    } catch {
      return false;
    }
  });
  const [userTicks = 0, systemTicks = 0] = statOf(pid).slice(11);
  const own = {
    cpuMicros: (userTicks + systemTicks) * TICK_MICROS,
    megabytes: Number(/VmRSS:\s*(\d+)/.exec(read(`${pid}/status`))?.[1]) / 1024,
  };
  return children
    .map((child) => usageOf(Number(child)))
    .reduce(
      (sum, one) => ({ cpuMicros: sum.cpuMicros + one.cpuMicros, megabytes: sum.megabytes + one.megabytes }),
      own,
    );
}
