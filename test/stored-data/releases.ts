import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { newPlace } from '../operator/place';

/** What each release has stored lies in a folder that is named for its last migration. */
export const releasesWith = (file: string) =>
  readdirSync(import.meta.dirname).filter((name) => /^\d{4}_/.test(name) && existsSync(fileOf(name, file)));

export const fileOf = (release: string, file: string) => join(import.meta.dirname, release, file);
export const unpacked = (release: string, file: string) => gunzipSync(readFileSync(fileOf(release, file)));
export const secretOf = (release: string) => ({
  PATCHBAY_SECRET: readFileSync(fileOf(release, 'patchbay.key'), 'utf8'),
});

/** A copy of that release's data directory. */
export async function sqliteOf(release: string) {
  const place = await newPlace('sqlite', { PATCHBAY_SECRET: '' });
  for (const name of ['patchbay.key', 'patchbay.files'])
    cpSync(fileOf(release, name), join(place.directory, name), { recursive: true });
  const database = join(place.directory, 'patchbay.db');
  writeFileSync(database, unpacked(release, 'patchbay.db.gz'));
  return { ...place, database };
}
