import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { StartError } from '../start-error';

export interface Migration {
  name: string;
  sql: string;
}

export function fromNewerRelease(source: string, migration: string): StartError {
  return new StartError(
    `${source} is from a newer release (it has migration ${migration}). Upgrade Patchbay.`,
  );
}

/** Those in the directory that a database still lacks, in order. `database` names it in the refusal. */
export function missingMigrations(directory: string, applied: string[], database: string): Migration[] {
  const known = readdirSync(directory)
    .filter((name) => name.endsWith('.sql'))
    .toSorted();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) throw fromNewerRelease(database, unknown);
  return known
    .filter((name) => !applied.includes(name))
    .map((name) => ({ name, sql: readFileSync(join(directory, name), 'utf8') }));
}
