import { unescape } from 'node:querystring';
import { chained, createRedactor, type Redactor } from '@/lib/platform/redact';
import type { HeaderSet } from '../types';
import { literalsIn } from './variables';

export interface Secrecy {
  /** For the log and error messages: every header value, and whatever in the URL could be a key. */
  log: Redactor;
  /** For results: credentials only, since blanking a value such as a tenant's name would falsify them. */
  result: Redactor;
  /** OAuth tokens alone. They are their holder's, so not even whoever supplied the other secrets may see them. */
  tokens: Redactor;
}

const CREDENTIAL_NAME = /auth|key|token|secret|pass|cookie|signature|credential/i;
const LOOKS_RANDOM = /^(?=.*\d)\S{16,}$/;
const SHORTEST_CREDENTIAL = 8;

/** `Bearer abc` also gives `abc`, and `a=1; b=2` also gives `1` and `2`. */
function partsOf(name: string, value: string): string[] {
  const afterScheme = /^[a-z][\w-]* +(\S+)$/i.exec(value)?.[1];
  const crumbs =
    name.toLowerCase() === 'cookie' ? value.split(';').map((pair) => pair.slice(pair.indexOf('=') + 1)) : [];
  const hasScheme = afterScheme && (CREDENTIAL_NAME.test(name) || /^bearer /i.test(value));
  return [value, ...(hasScheme ? [afterScheme] : []), ...crumbs];
}

/** Only the text around a variable can be a secret, and only if there is enough of it. */
function secretsIn(template: string): string[] {
  const literals = literalsIn(template);
  return literals.length === 1
    ? literals
    : literals
        .flatMap((text) => text.split(/[\s:;,=]+/))
        .filter(({ length }) => length >= SHORTEST_CREDENTIAL);
}

/** Each as it is written and as a server decodes it. A bare `?abc` has its key for a name. */
function partsOfUrl({ pathname, search, searchParams }: URL): [string, string][] {
  const written = [...pathname.split('/').map((segment) => `=${segment}`), ...search.slice(1).split('&')].map(
    (piece): [string, string] => {
      const split = piece.indexOf('=');
      return [piece.slice(0, Math.max(split, 0)), piece.slice(split + 1)];
    },
  );
  return [
    ...written,
    ...written.map(([name, value]): [string, string] => [name, unescape(value)]),
    ...searchParams,
  ];
}

export function secrecyOf(
  { url, headers }: { url: URL; headers: HeaderSet },
  { credential, tokens = [] }: { credential?: HeaderSet | null; tokens?: readonly string[] } = {},
): Secrecy {
  const isCredential = ([name, value]: [string, string]): boolean =>
    (CREDENTIAL_NAME.test(name) && value.length >= SHORTEST_CREDENTIAL) || LOOKS_RANDOM.test(value);
  const inHeaders = [
    ...Object.entries(headers).flatMap(([name, template]) =>
      secretsIn(template).map((value) => [name, value] as const),
    ),
    ...Object.entries(credential ?? {}),
  ].flatMap(([name, value]) => partsOf(name, value).map((part): [string, string] => [name, part]));
  const inUrl = partsOfUrl(url);
  const maybeKeys = inUrl.filter(([name, value]) => CREDENTIAL_NAME.test(name) || value.length >= 12);

  return {
    tokens: createRedactor(tokens),
    log: createRedactor([...tokens, ...[...inHeaders, ...maybeKeys].map(([, value]) => value)]),
    result: createRedactor([
      ...tokens,
      ...[...inHeaders, ...inUrl].filter(isCredential).map(([, value]) => value),
    ]),
  };
}

/** Signed links are hidden from every reader. */
export function hidingLinks({ log, result, tokens }: Secrecy, links: readonly string[]): Secrecy {
  const first = createRedactor(links);
  return { log: chained(first, log), result: chained(first, result), tokens: chained(first, tokens) };
}
