import { pino } from 'pino';
import type { Connection } from '@/lib/platform/database/operator/types';
import { trustExceptions } from '@/lib/platform/database/operator/uploads';
import { GuardedHttp } from '@/lib/platform/http/client';
import { storageOf } from '@/lib/platform/storage/storage';
import type { Storage } from '@/lib/platform/storage/types';
import type { Task } from './task';

/** The storage of uploads, reached as a server on this database would reach it. */
export async function openStorage(
  { settings, atEnd }: Task,
  database: Pick<Connection, 'db' | 'query'>,
): Promise<Storage> {
  const http = new GuardedHttp({ internalNetworks: settings.PATCHBAY_INTERNAL_CIDRS });
  atEnd(() => http.close());
  await http.setExceptions(await trustExceptions(database));
  return storageOf({ settings, db: database.db, http, log: pino({ enabled: false }) });
}
