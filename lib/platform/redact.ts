const REDACTED = '[redacted]';
/** Anything shorter would match ordinary text everywhere, and protects nothing. */
const SHORTEST_SECRET = 4;

export interface Redactor {
  text: (text: string) => string;
  /** Redacts every key, string and number of a JSON value. One without secrets comes back itself. `json` saves printing it again. */
  value: <Value>(value: Value, json?: string) => Value;
  /** `JSON.stringify` of the redacted value. With `wanted`, it may stop after so many characters. */
  json: (value: unknown, json?: string, wanted?: number) => string;
}

const asJsonText = (text: string): string => JSON.stringify(text).slice(1, -1);

const asCodeUnit = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, '0');

/** The ways in which a server may write a secret that it echoes. */
function spellingsOf(secret: string): string[] {
  if (/^[\w.-]+$/.test(secret)) return [secret];
  const inUrl = encodeURIComponent(secret.toWellFormed());
  const inJson = asJsonText(secret);
  return [
    secret,
    inUrl,
    inUrl.replace(/%../g, (escape) => escape.toLowerCase()),
    inUrl.replaceAll('%2F', '/'),
    new URLSearchParams({ '': secret }).toString().slice(1),
    inJson,
    // The JSON of PHP, Go and .NET.
    inJson.replaceAll('/', '\\/'),
    inJson.replace(/[&<>]/g, (found) => `\\u${asCodeUnit(found)}`),
    inJson.replace(/[&<>+'`]/g, (found) => `\\u${asCodeUnit(found).toUpperCase()}`),
  ];
}

/** Finds each secret as it is, percent-encoded, and escaped inside JSON text. */
export function createRedactor(secrets: Iterable<string>): Redactor {
  const spellings = [...secrets].filter((secret) => secret.length >= SHORTEST_SECRET).flatMap(spellingsOf);
  if (spellings.length === 0) {
    return {
      text: (text) => text,
      value: (value) => value,
      json: (value, json = JSON.stringify(value)) => json,
    };
  }

  const longestFirst = [...new Set(spellings)].toSorted((a, b) => b.length - a.length);
  const inJson = longestFirst.map(asJsonText);
  const longest = Math.max(...inJson.map(({ length }) => length));
  const holdsSecret = (json: string): boolean => inJson.some((spelling) => json.includes(spelling));
  const text = (input: string): string =>
    longestFirst.reduce((rest, spelling) => rest.replaceAll(spelling, REDACTED), input);

  function replacer(_key: string, value: unknown): unknown {
    if (typeof value === 'string') return text(value);
    if (typeof value === 'number') return text(String(value)) === String(value) ? value : REDACTED;
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, entry]) => [text(key), entry]));
  }

  return {
    text,
    value: (value, json = JSON.stringify(value) ?? '') =>
      holdsSecret(json) ? (JSON.parse(JSON.stringify(value, replacer)) as typeof value) : value,
    json: (value, json = JSON.stringify(value), wanted = Infinity) =>
      holdsSecret(json.slice(0, wanted + longest)) ? JSON.stringify(value, replacer) : json.slice(0, wanted),
  };
}

export function chained(first: Redactor, second: Redactor): Redactor {
  return {
    text: (text) => second.text(first.text(text)),
    value: (value, json) => second.value(first.value(value, json)),
    json: (value, json) => second.json(first.value(value, json)),
  };
}
