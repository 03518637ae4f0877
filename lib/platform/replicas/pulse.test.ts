import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { FrameReader, toFrames } from './frames';
import { BEAT_MS, Pulse } from './pulse';

function start() {
  const events = { onGap: vi.fn<() => void>(), onHearing: () => {}, onDeadConnection: vi.fn<() => void>() };
  const pulse = new Pulse('me', events);
  const beats = (count: number) => Array.from({ length: count }, () => pulse.hear(pulse.beat(0)));
  return { pulse, beats, gaps: () => events.onGap.mock.calls.length, ...events };
}

test('however late its echoes come, a replica never trusts what it knew a second ago', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(3), { maxLength: 80, size: 'max' }), (echoesAfterEachBeat) => {
      const { pulse, gaps } = start();
      const underWay: { beat: string; sentAt: number }[] = [];
      let knownAt = 0;
      for (const [index, echoes] of echoesAfterEachBeat.entries()) {
        const [now, before] = [(index + 1) * BEAT_MS, gaps()];
        expect(now - knownAt).toBeLessThan(1000);
        underWay.push({ beat: pulse.beat(0), sentAt: now });
        if (gaps() > before) knownAt = now;
        for (const { beat, sentAt } of underWay.splice(0, Math.max(0, echoes - 1))) {
          pulse.hear(beat);
          knownAt = Math.max(knownAt, sentAt);
        }
      }
    }),
  );
});

test('nothing is dropped while all are heard', () => {
  const { pulse, beats, gaps, onDeadConnection } = start();
  for (let at = 0; at < 100; at++) {
    pulse.hear(`peer ${at} 0`);
    beats(1);
  }
  expect([gaps(), onDeadConnection.mock.calls.length]).toEqual([0, 0]);
});

test('a peer that falls silent, or whose message did not go out, is one gap', () => {
  const { pulse, beats, gaps } = start();
  for (const beat of ['peer 1 0', 'peer 2 1', 'peer 3 1']) pulse.hear(beat);
  expect(gaps()).toBe(1);
  beats(50);
  expect(gaps()).toBe(2);
});

test('a silent connection is replaced every five seconds', () => {
  const { pulse, onDeadConnection } = start();
  for (let ms = 0; ms < 15_000; ms += BEAT_MS) pulse.beat(0);
  expect(onDeadConnection).toHaveBeenCalledTimes(3);
});

test('frames fit a notification, differ from each other, and give the text back after a broken message', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 40_000 }), fc.nat(), (length, firstNumber) => {
      const frames = toFrames('x'.repeat(length), firstNumber);
      const reader = new FrameReader();
      reader.read(toFrames('y'.repeat(20_000), 0)[0]!);
      expect(new Set(frames.filter((frame) => frame.length < 8000)).size).toBe(frames.length);
      expect(frames.flatMap((frame) => reader.read(frame) ?? [])).toEqual(['x'.repeat(length)]);
    }),
  );
});
