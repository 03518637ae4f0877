import { fileDirectories } from '@/lib/platform/data-directory';
import { removeSpooledBefore } from '@/lib/platform/storage/spool';
import type { Runtime } from '../runtime';
import { LINK_MS } from './links';
import { erase, STRANDED, UNFINISHED } from './store';

const UNSENT_MS = 24 * 60 * 60_000;
// An upload may begin as its link expires, and then has to arrive and be stored.
const UNFINISHED_MS = 2 * LINK_MS;
const BATCH_ROWS = 200;

/** No relation ties an upload to its uploader, who may be a member, a key, a contact or a visitor. */
async function disownUploadsOfErasedContacts({ db }: Runtime): Promise<void> {
  const unsent = { sentAt: null, organizationId: { not: null } };
  const uploaders = await db.attachment.groupBy({
    by: ['uploaderId'],
    where: { ...unsent, conversationId: null, uploaderId: { startsWith: 'contact_' } },
  });
  for (const { uploaderId } of uploaders) {
    if ((await db.contact.count({ where: { id: uploaderId } })) === 0)
      await db.attachment.updateMany({ where: { ...unsent, uploaderId }, data: { organizationId: null } });
  }
}

/** Removes the files that nobody can reach any more, and the uploads that were never finished or never sent. */
export async function sweepAttachments(
  runtime: Runtime,
  signal?: AbortSignal,
  now = Date.now(),
): Promise<void> {
  await disownUploadsOfErasedContacts(runtime);
  const where = {
    // True of every case below, and it has an index.
    conversationId: null,
    OR: [
      STRANDED,
      { organizationId: null },
      { createdAt: { lt: new Date(now - UNSENT_MS) } },
      { ...UNFINISHED, createdAt: { lt: new Date(now - UNFINISHED_MS) } },
    ],
  };
  for (;;) {
    const rows = await runtime.db.attachment.findMany({ where, select: { id: true }, take: BATCH_ROWS });
    for (const { id } of rows) {
      if (signal?.aborted) return;
      // Checked again as it is taken, since an old upload may have been sent just now.
      const taken = await runtime.db.attachment.updateMany({
        where: { id, ...where },
        data: { organizationId: null },
      });
      if (taken.count > 0) await erase(runtime, id);
    }
    if (rows.length < BATCH_ROWS) return;
  }
}

/** Removes what a crash left of arriving uploads. Their rows may have been swept by another replica. */
export function sweepSpool({ settings }: Runtime, now = Date.now()): Promise<void> {
  return removeSpooledBefore(fileDirectories(settings.PATCHBAY_DATA_DIR).incoming, now - UNFINISHED_MS);
}
