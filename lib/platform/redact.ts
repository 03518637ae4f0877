const REDACTED = '[redacted]';
/** Anything shorter would match ordinary text everywhere, and protects nothing. */
const SHORTEST_SECRET = 4;

export interface Redactor {
  text: (text: string) => string;
  /** Redacts every key, string and number of a JSON value. One without secrets comes back itself. */
  value: <Value>(value: Value) => Value;
  /** `JSON.stringify` of the redacted value. */
  json: (value: unknown) => string;
}

const asJsonText = (text: string): string => JSON.stringify(text).slice(1, -1);

function patternFor(spellings: string[]): RegExp {
  const longestFirst = [...new Set(spellings)].toSorted((a, b) => b.length - a.length);
  const escaped = longestFirst.map((spelling) => spelling.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(escaped.join('|'), 'g');
}

/** Finds each secret as it is, percent-encoded, and escaped inside JSON text. */
export function createRedactor(secrets: Iterable<string>): Redactor {
  const spellings = [...secrets]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [secret, encodeURIComponent(secret.toWellFormed()), asJsonText(secret)]);
  if (spellings.length === 0) return { text: (text) => text, value: (value) => value, json: JSON.stringify };

  const inText = patternFor(spellings);
  const inJson = patternFor(spellings.map(asJsonText));
  const text = (input: string): string => input.replace(inText, REDACTED);

  function replacer(_key: string, value: unknown): unknown {
    if (typeof value === 'string') return text(value);
    if (typeof value === 'number') return text(String(value)) === String(value) ? value : REDACTED;
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, entry]) => [text(key), entry]));
  }

  return {
    text,
    value: (value) =>
      (JSON.stringify(value) ?? '').search(inJson) < 0
        ? value
        : (JSON.parse(JSON.stringify(value, replacer)) as typeof value),
    json(value) {
      const json = JSON.stringify(value);
      return json.search(inJson) < 0 ? json : JSON.stringify(value, replacer);
    },
  };
}
