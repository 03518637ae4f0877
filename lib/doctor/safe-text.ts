import type { Patient } from './patient';

/** Whatever a terminal obeys or a reader cannot see: controls, format characters, line separators, lone surrogates. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** JSON that means the same, and is as safe to print. `JSON.stringify` escapes only the first 32 controls. */
export function printableJson(json: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return json.replace(UNPRINTABLE, (character) =>
    character === '\n' ? character : character.split('').map(escaped).join(''),
  );
}

export type SafeText = (text: string, longest?: number) => string;

/** Makes a server's text fit for a report: one printable line. It is redacted first, so no cut leaves half a secret. */
export function safeTextFor({
  secrecy,
  url,
  hidesPath,
}: Pick<Patient, 'secrecy' | 'url' | 'hidesPath'>): SafeText {
  const { log } = secrecy();
  const path = url.pathname.replace(/\/$/, '');
  return (text, longest = 800) => {
    const redacted = log.text(hidesPath && path ? text.replaceAll(url.host + path, `${url.host}/…`) : text);
    const line = redacted.replace(/[ \t\r\n]+/g, ' ').trim();
    return printable(line.length > longest ? `${line.slice(0, longest)}…` : line);
  };
}
