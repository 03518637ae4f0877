import { join } from 'node:path';
import type { Logger } from 'pino';
import { fileDirectories } from '../data-directory';
import type { Database } from '../database/client';
import type { GuardedHttp } from '../http/client';
import type { Settings } from '../settings';
import { diskStorage } from './disk';
import { databaseStorage } from './pieces';
import { s3Storage } from './s3';
import type { Storage } from './types';

interface Surroundings {
  settings: Settings;
  /** Needed only with `DATABASE_URL`. */
  db: Database | undefined;
  http: GuardedHttp;
  log: Logger;
}

export function storageOf({ settings, db, http, log }: Surroundings): Storage {
  if (settings.PATCHBAY_S3_BUCKET) return s3Storage(settings, http, log);
  // A replica's disk is neither shared nor sure to be kept.
  if (db && settings.DATABASE_URL) return databaseStorage(db);
  return diskStorage(fileDirectories(settings.PATCHBAY_DATA_DIR).stored);
}

export function spoolPath({ settings }: Surroundings, key: string): string {
  return join(fileDirectories(settings.PATCHBAY_DATA_DIR).incoming, key);
}
