import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { fileDirectories } from '@/lib/platform/data-directory';
import type { Load } from '@/lib/platform/database/operator/types';
import { spool } from '@/lib/platform/storage/spool';
import { openStorage } from './open-storage';
import { counted } from './tally';
import type { Task } from './task';

export interface RestoredUploads {
  put: (id: string, bytes: Buffer) => Promise<void>;
  /** Without it, the uploads that were added are removed when the task ends. */
  keep: () => void;
}

export async function restoredUploads(task: Task, load: Load): Promise<RestoredUploads> {
  const { settings } = task;
  const storage = await openStorage(task, load);
  const isRolledBack = Boolean(settings.DATABASE_URL) && !settings.PATCHBAY_S3_BUCKET;
  const added: string[] = [];
  task.atEnd(async () => {
    try {
      for (let id; (id = added.at(-1)); added.pop()) await storage.remove(id);
    } catch {
      task.warn(`${counted(added.length, 'upload')} could not be removed from the file storage again.`);
    }
  });

  /** The bucket may still serve the instance that was backed up, so what may have been there is never removed. */
  async function isSurelyNew(id: string): Promise<boolean> {
    // S3 answers 403 for a missing object, unless the key may list the bucket.
    const present = await storage.open(id).catch(() => undefined);
    present?.destroy();
    return present === null;
  }

  return {
    async put(id, bytes) {
      const isOurs = !isRolledBack && (await isSurelyNew(id));
      const path = join(fileDirectories(settings.PATCHBAY_DATA_DIR).incoming, id);
      try {
        await storage.put(id, await spool(Readable.from(bytes), path));
      } finally {
        await rm(path, { force: true });
      }
      if (isOurs) added.push(id);
    },
    keep: () => void added.splice(0),
  };
}
