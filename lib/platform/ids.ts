import { customAlphabet } from 'nanoid';

const randomPart = customAlphabet('0123456789abcdefghijklmnopqrstuvwxyz', 14);
let lastTick = 0;

/** `tool_0k3…`. Later ids sort later, which keeps index inserts cheap and orders rows of one millisecond. */
export function newId(prefix: string): string {
  lastTick = Math.max(lastTick + 1, Date.now() * 1000);
  return `${prefix}_${lastTick.toString(36).padStart(11, '0')}${randomPart()}`;
}
