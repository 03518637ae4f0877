import { join } from 'node:path';
import { fileDirectories } from '../data-directory';
import type { GuardedHttp } from '../http/client';
import type { Settings } from '../settings';
import { diskStorage } from './disk';
import type { Storage } from './types';

interface Surroundings {
  settings: Settings;
  http: GuardedHttp;
}

export function storageOf({ settings }: Surroundings): Storage {
  return diskStorage(fileDirectories(settings.PATCHBAY_DATA_DIR).stored);
}

export function spoolPath({ settings }: Surroundings, key: string): string {
  return join(fileDirectories(settings.PATCHBAY_DATA_DIR).incoming, key);
}
