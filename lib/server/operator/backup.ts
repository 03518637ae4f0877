import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { dataFiles } from '@/lib/platform/data-directory';
import { openInstalled, type Installed } from '@/lib/platform/database/operator/open';
import { tablesAt } from '@/lib/platform/database/operator/schema';
import { hasUpload, listUploads, type Upload } from '@/lib/platform/database/operator/uploads';
import { readSecret } from '@/lib/platform/key-files';
import { Keyring } from '@/lib/platform/keyring';
import { requireSecret } from '@/lib/platform/root-secret';
import { StartError } from '@/lib/platform/start-error';
import { encodeArchive, type Entry } from './archive';
import { mapAhead } from './map-ahead';
import { refuseExisting, writeNewFile } from './new-file';
import { openStorage } from './open-storage';
import { Tally } from './tally';
import type { Task } from './task';

export interface BackupOptions {
  /** Whether a secret that exists only in the data directory is copied beside the backup. */
  keyFile: boolean;
  skipMissingUploads?: boolean;
}

const DOWNLOADS = 4;

export const keyFileBeside = (backupFile: string): string => `${backupFile}.key`;

async function* uploadsOf(task: Task, snapshot: Installed, options: BackupOptions): AsyncGenerator<Entry> {
  const storage = await openStorage(task, snapshot);

  async function fetchUpload({ id, sha256 }: Upload): Promise<Entry | null> {
    const stream = await storage.open(id);
    const bytes = stream && (await buffer(stream));
    if (bytes && hash('sha256', bytes) === sha256) return { kind: 'upload', id, bytes };

    const now = await openInstalled(task.settings, 'read');
    if (!(await hasUpload(now, id).finally(now.close))) return { kind: 'erased', id, bytes: Buffer.alloc(0) };
    const fault = `The upload ${id} is ${bytes ? 'damaged in' : 'missing from'} the file storage`;
    if (!options.skipMissingUploads) {
      throw new StartError(
        `${fault}, so no backup was written. Give this command the server's PATCHBAY_S3_* settings, ` +
          'or pass --skip-missing-uploads to go on without it.',
      );
    }
    task.warn(`${fault}, and was left out.`);
    return null;
  }

  const width = task.settings.PATCHBAY_S3_BUCKET ? DOWNLOADS : 1;
  for await (const entry of mapAhead(listUploads(snapshot), width, fetchUpload)) if (entry) yield entry;
}

async function* entriesOf(task: Task, snapshot: Installed, options: BackupOptions): AsyncGenerator<Entry> {
  task.step('Copying the rows');
  for (const table of tablesAt(snapshot.migration))
    for await (const bytes of snapshot.read(table)) yield { kind: 'rows', table: table.name, bytes };
  task.step('Copying the uploads');
  yield* uploadsOf(task, snapshot, options);
}

export async function backUp(task: Task, path: string, options: BackupOptions): Promise<string> {
  const { settings, signal, warn } = task;
  const file = resolve(path);
  refuseExisting(file);
  if (!statSync(dirname(file), { throwIfNoEntry: false }))
    throw new StartError(`There is no directory ${dirname(file)}.`);
  const snapshot = await openInstalled(settings, 'read');
  task.atEnd(snapshot.close);
  const ownKeyFile = dataFiles(settings.PATCHBAY_DATA_DIR).secret;
  const secret = requireSecret(snapshot.keyId, settings.PATCHBAY_SECRET, ownKeyFile);

  // The key goes first, so that no crash leaves a backup without it.
  const copiesKey = !settings.PATCHBAY_SECRET && options.keyFile;
  const keyFile = keyFileBeside(file);
  let isWritten = false;
  if (copiesKey && readSecret(keyFile) !== secret) {
    await writeNewFile(keyFile, `${secret}\n`, signal);
    task.atEnd(() => (isWritten ? undefined : rm(keyFile)));
  }
  const tally = new Tally();
  const entries = tally.count(entriesOf(task, snapshot, options));
  await writeNewFile(file, encodeArchive(new Keyring(secret), snapshot.migration, entries), signal);
  isWritten = true;

  if (copiesKey) {
    warn(
      `The secret that opens this backup existed only in the data directory, so it was copied to ${keyFile}.\n` +
        'Keep that file safe and apart from the backup: without it nothing can be restored, and together they open ' +
        'everything. Once you hold a copy, pass --no-key-file.',
    );
  }
  if (file.startsWith(settings.PATCHBAY_DATA_DIR + sep))
    warn('The backup is inside the data directory, and would be lost with it. Move it elsewhere.');
  const source = settings.PATCHBAY_SECRET ? 'PATCHBAY_SECRET' : ownKeyFile;
  return `Backed up ${tally.describe()} to ${file}.\nIt opens only with the secret in ${source} (key ${snapshot.keyId}).`;
}
