import type { en } from './en';

/** A translation's files under their names, as the English index lists them. test/languages keeps them in step. */
export function byFile(files: Record<string, unknown>): typeof en {
  const named = Object.entries(files).map(([path, texts]) => [
    path.slice('./'.length, -'.json'.length),
    texts,
  ]);
  return Object.fromEntries(named) as typeof en;
}
