import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SIGNALS } from '../sandbox/signals';
import { Timeline } from './timeline';
import type { Wire } from './types';

type Step = (timeline: Timeline) => void;

const notify =
  (method: string, params?: Wire['params']): Step =>
  (timeline) =>
    timeline.fromCard({ method, params }, false);
const ask =
  (method: string, answer: Wire, userGesture = true): Step =>
  (timeline) => {
    timeline.fromCard({ id: 7, method, params: {} }, userGesture);
    timeline.toCard({ id: 7, ...answer });
  };
const failing = (code: number, own?: string): Wire => ({
  error: { code, message: 'No', data: { code: own } },
});
const blocked = (directive: string, url: string) => notify(SIGNALS.blocked, { directive, url });
const settled = (isBlank = false) => notify(SIGNALS.settled, { isBlank });
const size = (height: unknown) => notify('ui/notifications/size-changed', { height });
const HANDSHAKE = [ask('ui/initialize', { result: {} }), notify('ui/notifications/initialized')];
const SOUND = [...HANDSHAKE, size(80), settled()];

function reportOf(steps: Step[], html = '') {
  const timeline = new Timeline(html, () => {});
  for (const step of steps) step(timeline);
  return timeline.report();
}

const findingsOf = (steps: Step[], html?: string) =>
  reportOf(steps, html).findings.map(({ level, kind, subject }) => `${level} ${kind} ${subject}`.trim());

test.each<[string, Step[], string[]]>([
  ['a sound card', SOUND, []],
  ['a card that has only just started', [], []],
  ['a handshake that comes late', [settled(true), ...SOUND], []],
  ['a second try at the handshake', [ask('ui/initialize', failing(-32602)), ...SOUND], []],
  ['a height that is text', [...HANDSHAKE, size('80px'), settled()], ['warning no_size']],
  ['a blank card', [...SOUND, settled(true)], ['failure blank']],
  ['a card that is blank for a known reason', [settled(true)], ['failure no_initialize']],
  [
    'a message without text',
    [...SOUND, ask('ui/message', { result: { isError: true } })],
    ['failure bad_message ui/message'],
  ],
  [
    'an unprompted message',
    [...SOUND, ask('ui/message', { result: {} }, false)],
    ['warning no_gesture ui/message'],
  ],
  [
    'a link that is refused',
    [...SOUND, ask('ui/open-link', { result: { isError: true } })],
    ['failure refused_link ui/open-link'],
  ],
  [
    'an unknown method',
    [...SOUND, ask('tools/list', failing(-32601))],
    ['warning unknown_method tools/list'],
  ],
  [
    'a call without a name',
    [...SOUND, ask('tools/call', failing(-32602))],
    ['failure bad_request tools/call'],
  ],
  [
    'a call that times out',
    [...SOUND, ask('tools/call', failing(-32603, 'UPSTREAM_TIMEOUT'))],
    ['failure failed_call tools/call'],
  ],
  ['a call that the user denies', [...SOUND, ask('tools/call', failing(-1))], []],
  ["a server tool's own error", [...SOUND, ask('tools/call', { result: { isError: true } })], []],
  ['a string for a message', [...SOUND, (timeline) => timeline.ignored('{}')], ['failure not_json_rpc']],
  [
    'two files of one origin and one of another',
    [
      ...SOUND,
      blocked('img-src', 'https://a.example/1'),
      blocked('font-src', 'https://a.example/2'),
      blocked('connect-src', 'https://b.example'),
    ],
    ['failure blocked_origin https://a.example', 'failure blocked_origin https://b.example'],
  ],
  [
    'a nested page',
    [...SOUND, blocked('frame-src', 'https://a.example')],
    ['failure blocked_always frame-src'],
  ],
  ['an eval that the card does without', [...SOUND, blocked('script-src', 'eval')], []],
  [
    'an eval that leaves it blank',
    [...SOUND, blocked('script-src', 'eval'), settled(true)],
    ['failure blocked_always eval'],
  ],
])('%s', (_, steps, expected) => {
  expect(findingsOf(steps)).toEqual(expected);
});

test('a card that draws from the data in its head works here, and is only warned', () => {
  expect(findingsOf([settled()], 'draw(window.__MCP_INITIAL_RENDER_DATA__)')).toEqual([
    'warning no_initialize',
    'warning no_size',
  ]);
});

test('a flood keeps the handshake and the latest, and counts the rest', () => {
  const flood = Array.from({ length: 1000 }, (_, index) => ask(`method/${index}`, failing(-32601)));
  const { entries, dropped, findings } = reportOf([...SOUND, ...flood]);
  expect([entries.length, dropped, findings.length]).toEqual([200, 1804, 30]);
  expect([entries[0]!.label, entries.at(-1)!.label]).toEqual(['ui/initialize', 'method/999']);
});

test('whatever a card posts becomes text of a bounded length', () => {
  const cycle: Record<string, unknown> = {};
  cycle.self = cycle;
  const value = fc.oneof(
    fc.anything({ withBigInt: true, withNullPrototype: true }),
    fc.constantFrom(cycle, 'x'.repeat(50_000)),
  );
  const method = fc.constantFrom(...Object.values(SIGNALS), 'tools/call', 'ui/notifications/size-changed');
  const params = fc.dictionary(fc.constantFrom('url', 'directive', 'message', 'name', 'height'), value);
  fc.assert(
    fc.property(method, params, value, (name, given, junk) => {
      const { entries, findings } = reportOf([notify(name, given), (timeline) => timeline.ignored(junk)]);
      const texts = [
        ...entries.flatMap(({ label, text }) => [label, text]),
        ...findings.flatMap(({ subject, evidence = '' }) => [subject, evidence]),
      ];
      for (const text of texts) expect(text.slice(0, 4100)).toBe(text);
    }),
  );
});
