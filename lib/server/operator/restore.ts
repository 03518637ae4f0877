import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { dataFiles, prepareDataDirectory } from '@/lib/platform/data-directory';
import { beginLoad } from '@/lib/platform/database/operator/load';
import { tablesAt } from '@/lib/platform/database/operator/schema';
import type { Load } from '@/lib/platform/database/operator/types';
import { deleteUpload } from '@/lib/platform/database/operator/uploads';
import { asideFile, findSecret, promoteSecret, stageSecret } from '@/lib/platform/key-files';
import { Keyring } from '@/lib/platform/keyring';
import { StartError } from '@/lib/platform/start-error';
import { openArchive, type Entry } from './archive';
import { keyFileBeside } from './backup';
import { restoredUploads, type RestoredUploads } from './restored-uploads';
import { Tally } from './tally';
import { lockOutServer, type Task } from './task';

function secretFor({ settings }: Task, file: string, keyId: string): string {
  const given = settings.PATCHBAY_SECRET;
  const keyFile = dataFiles(settings.PATCHBAY_DATA_DIR).secret;
  const secret = given ?? findSecret([keyFile, asideFile(keyFile, keyId), keyFileBeside(file)], keyId);
  if (secret && new Keyring(secret).keyId === keyId) return secret;
  const fault = given
    ? `PATCHBAY_SECRET is not the secret that ${file} was made with`
    : `${file} is encrypted, and its secret is in neither ${keyFileBeside(file)} nor ${keyFile}`;
  throw new StartError(
    `${fault}. Set PATCHBAY_SECRET to the secret that the instance had then (key ${keyId}): ` +
      'its own PATCHBAY_SECRET, or the line in its key file.',
  );
}

async function finishRows(task: Task, load: Load): Promise<RestoredUploads> {
  task.step('Building the indexes');
  await load.finish();
  task.step('Storing the uploads');
  return restoredUploads(task, load);
}

async function fill(task: Task, load: Load, migration: string, entries: AsyncIterable<Entry>): Promise<void> {
  const tables = new Map(tablesAt(migration).map((table) => [table.name, table]));
  let uploads: RestoredUploads | undefined;
  task.step('Loading the rows');
  for await (const entry of entries) {
    task.signal.throwIfAborted();
    if (entry.kind === 'rows') {
      const table = tables.get(entry.table);
      if (!table) throw new Error(`There is no table ${entry.table} in ${migration}`);
      await load.insert(table, entry.bytes);
    } else {
      uploads ??= await finishRows(task, load);
      await (entry.kind === 'upload' ? uploads.put(entry.id, entry.bytes) : deleteUpload(load, entry.id));
    }
  }
  uploads ??= await finishRows(task, load);
  task.signal.throwIfAborted();
  // A commit whose answer is lost may still have happened.
  uploads.keep();
}

export async function restore(task: Task, path: string): Promise<string> {
  const { settings } = task;
  const file = resolve(path);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new StartError(`There is no file ${file}.`);
  const archive = await openArchive(file);
  task.atEnd(archive.close);
  const { keyId, migration, createdAt } = archive.header;
  const secret = secretFor(task, file, keyId);
  const keyring = new Keyring(secret);
  task.step('Checking the file');
  await archive.verify(keyring, task.signal);

  const files = prepareDataDirectory(settings);
  lockOutServer(task);
  const load = await beginLoad(settings, migration);
  task.atEnd(load.close);
  const tally = new Tally();
  await fill(task, load, migration, tally.count(archive.entries(keyring)));
  if (!settings.PATCHBAY_SECRET) await stageSecret(files.secret, secret);
  await load.commit();
  if (!settings.PATCHBAY_SECRET) await promoteSecret(files.secret, keyId);

  const next = settings.PATCHBAY_SECRET
    ? 'Start Patchbay with the same PATCHBAY_SECRET.'
    : `Its secret is in ${files.secret}.`;
  return `Restored ${tally.describe()}, as they were at ${createdAt}.\n${next}`;
}
