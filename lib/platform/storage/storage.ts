import { join } from 'node:path';
import type { Logger } from 'pino';
import { fileDirectories } from '../data-directory';
import type { GuardedHttp } from '../http/client';
import type { Settings } from '../settings';
import { diskStorage } from './disk';
import { s3Storage } from './s3';
import type { Storage } from './types';

interface Surroundings {
  settings: Settings;
  http: GuardedHttp;
  log: Logger;
}

export function storageOf({ settings, http, log }: Surroundings): Storage {
  if (settings.PATCHBAY_S3_BUCKET) return s3Storage(settings, http, log);
  return diskStorage(fileDirectories(settings.PATCHBAY_DATA_DIR).stored);
}

export function spoolPath({ settings }: Surroundings, key: string): string {
  return join(fileDirectories(settings.PATCHBAY_DATA_DIR).incoming, key);
}
