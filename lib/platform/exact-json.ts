import { createScanner } from 'jsonc-parser';

// A double rounds integers past 2^53, and the SDKs parse and print JSON themselves. So inside Patchbay
// such an integer travels as a marked string, and becomes a JSON number again on the way out.
const MARK = '\uE000int:';
const MAY_HOLD_LONG_INTEGER = /[:,[]\s*-?\d{16}/;
// Only a whole value, so that text which merely holds the mark cannot break the JSON around it. The backslashes
// cover JSON nested in a JSON string, which is how some providers take arguments.
const MARKED = new RegExp(String.raw`(?<=^|[:,[\s])(\\?)"${MARK}(-?[1-9]\d{15,})\1"(?=$|[,}\]\n])`, 'g');
const MARKED_VALUE = new RegExp(String.raw`${MARK}(?=-?[1-9]\d{15})`, 'g');

const LONG_INTEGER = /^-?[1-9]\d{15,}$/;

/** JSON text in which no integer would be rounded by `JSON.parse`. Other text comes back unchanged. */
export function protectIntegers(json: string): string {
  if (!MAY_HOLD_LONG_INTEGER.test(json)) return json;
  const scanner = createScanner(json, true);
  let marked = '';
  let copied = 0;
  while (scanner.getPosition() < json.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const token =
      scanner.getTokenLength() > 15 && json[start] !== '"' ? json.slice(start, scanner.getPosition()) : '';
    if (!LONG_INTEGER.test(token) || Number.isSafeInteger(Number(token))) continue;
    marked += `${json.slice(copied, start)}"${MARK}${token}"`;
    copied = scanner.getPosition();
  }
  return marked + json.slice(copied);
}

/** The reverse of `protectIntegers`, for JSON text that leaves Patchbay. */
export function restoreIntegers(json: string): string {
  return json.includes(MARK) ? json.replace(MARKED, '$2') : json;
}

export function parseExact(json: string): unknown {
  return JSON.parse(protectIntegers(json));
}

export function stringifyExact(value: unknown, indent?: number): string {
  return restoreIntegers(JSON.stringify(value, null, indent) ?? 'null');
}

/** For a receiver that takes values and not text, such as a card: long integers become strings of digits. */
export function withIntegersAsText<Value>(value: Value): Value {
  const json = JSON.stringify(value);
  return json?.includes(MARK) ? (JSON.parse(json.replace(MARKED_VALUE, '')) as Value) : value;
}
