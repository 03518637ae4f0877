import { EventEmitter } from 'node:events';
import fc from 'fast-check';
import { pino } from 'pino';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Stop } from '../abort';
import { busOfOne, type Bus } from '../bus';
import { ALONE } from './presence';
import { Service, type Handler } from './service';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** An asker and a holder, on a bus that loses the messages with these numbers. */
function pair(handler: Handler<string, string, number>, lost: number[] = []) {
  const wire = new EventEmitter();
  const holder = { isAlive: true };
  let count = 0;
  const join = (replicaId: string) => {
    const topic: Bus['topic'] = (name) => ({
      async publish(message, to) {
        if (!lost.includes(count++)) setTimeout(() => wire.emit(`${to} ${name}`, message, replicaId));
      },
      subscribe: (listener) => (wire.on(`${replicaId} ${name}`, listener), () => {}),
    });
    const presence = { ...ALONE, isAlive: async () => holder.isAlive };
    const bus = { ...busOfOne(), replicaId, topic };
    return new Service({ bus, presence, log: pino({ enabled: false }) }, 'test', handler);
  };
  join('holder');
  return { asker: join('asker'), holder };
}

const after = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

test('whatever is lost, asking ends, the work runs at most once, and no report is skipped', async () => {
  const losses = fc.array(fc.nat(9), { maxLength: 4 });
  const pauses = fc.array(fc.nat(1500), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(losses, pauses, async (lost, waits) => {
      let runs = 0;
      const { asker } = pair(async (request, { onReport }) => {
        runs++;
        for (const [index, wait] of waits.entries()) await after(wait).then(() => onReport?.(index));
        return `${request}!`;
      }, lost);
      const reports: number[] = [];
      const asking = asker.ask('holder', 'Hi', { onReport: (report) => reports.push(report) });
      await vi.advanceTimersByTimeAsync(20_000);
      const answer = await asking;

      expect(runs).toBeLessThanOrEqual(1);
      expect(reports).toEqual([...waits.keys()].slice(0, answer ? undefined : reports.length));
      expect(lost.length > 0 ? ['Hi!', undefined] : ['Hi!']).toContain(answer);
    }),
  );
});

test.each([[[]], [[1]]])('an abort reaches the work, whose answer still comes (lost: %j)', async (lost) => {
  const { asker } = pair(
    (_request, { signal }) =>
      new Promise((resolve) => signal?.addEventListener('abort', () => resolve('Stopped'))),
    lost,
  );
  const signal = new Stop();
  const asking = asker.ask('holder', 'Hi', { signal });
  signal.abort();
  await vi.advanceTimersByTimeAsync(2000);
  expect(await asking).toBe('Stopped');
});

test('work that fails, and a holder that dies, leave no answer', async () => {
  const failing = pair(() => Promise.reject(new Error('Broken'))).asker.ask('holder', 'Hi');
  const { asker, holder } = pair(() => new Promise(() => {}));
  const waiting = asker.ask('holder', 'Hi');
  await vi.advanceTimersByTimeAsync(5000);
  holder.isAlive = false;
  await vi.advanceTimersByTimeAsync(1000);
  expect([await failing, await waiting]).toEqual([undefined, undefined]);
});
