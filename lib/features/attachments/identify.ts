import { createReadStream } from 'node:fs';
import { extname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileTypeFromFile } from 'file-type';
import type { FileKind } from './schemas';

const MAX_NAME_LENGTH = 200;
const KEPT_END_LENGTH = 20;
const SAMPLE_BYTES = 4096;
// Control characters, and those that turn text around so that "gpj.exe" reads as "exe.jpg".
const UNSHOWABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Text has no signature, so its name may refine it, but never to a type that a browser would run. */
const TEXT_TYPES = new Map([
  ['.csv', 'text/csv'],
  ['.json', 'application/json'],
  ['.md', 'text/markdown'],
]);

/** The last step of whatever path was given, on one line and of bounded length. It may be empty. */
export function cleanFilename(given: string): string {
  const lastStep = given.split(/[/\\]/).at(-1) ?? '';
  const name = lastStep.toWellFormed().replace(UNSHOWABLE, '').normalize().trim();
  if (/^\.*$/.test(name)) return '';
  if (name.length <= MAX_NAME_LENGTH) return name;
  const start = name.slice(0, MAX_NAME_LENGTH - KEPT_END_LENGTH - 1);
  return `${start}…${name.slice(-KEPT_END_LENGTH)}`.toWellFormed();
}

async function typeOf(path: string, filename: string): Promise<{ mime: string; ext: string }> {
  // A damaged container can make its reader throw. It is still a file.
  const known = await fileTypeFromFile(path).catch(() => undefined);
  if (known) return known;
  const sample = await buffer(createReadStream(path, { end: SAMPLE_BYTES }));
  if (sample.includes(0)) return { mime: 'application/octet-stream', ext: 'bin' };
  return { mime: TEXT_TYPES.get(extname(filename).toLowerCase()) ?? 'text/plain', ext: 'txt' };
}

/** What a file is, by its bytes. What the sender calls its type counts for nothing. */
export async function identify(
  path: string,
  filename: string,
): Promise<{ kind: FileKind; mimeType: string; filename: string }> {
  const { mime, ext } = await typeOf(path, filename);
  const kind = (['image', 'audio', 'video'] as const).find((each) => mime.startsWith(`${each}/`));
  return { kind: kind ?? 'document', mimeType: mime.replace(/;.*/, ''), filename: filename || `file.${ext}` };
}
