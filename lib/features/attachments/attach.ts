import type { Transaction } from '@/lib/platform/database/client';
import { PatchbayError } from '@/lib/platform/errors';
import type { Scope } from '../scope';
import type { AttachmentList, FilePart } from './schemas';
import { AVAILABLE } from './store';

/** Without a conversation, one that is about to be started. */
type Sender = Pick<Scope, 'actor' | 'organizationId'> & { conversationId?: string };

/** The files for a message, in the order given: the sender's own uploads, or files already in this conversation. */
export async function filesToSend(
  db: Transaction,
  sender: Sender,
  given: AttachmentList,
): Promise<FilePart[]> {
  const ids = [...new Set(given?.map((each) => (typeof each === 'string' ? each : each.id)))];
  if (ids.length === 0) return [];
  const { organizationId, conversationId, actor } = sender;
  const rows = await db.attachment.findMany({
    where: {
      id: { in: ids },
      organizationId,
      OR: [{ sentAt: null, uploaderId: actor.id }, ...(conversationId ? [{ conversationId }] : [])],
      ...AVAILABLE,
    },
    select: { id: true, kind: true, mimeType: true, filename: true, sizeBytes: true },
  });
  return ids.map((id) => {
    const row = rows.find((each) => each.id === id);
    if (row) return { type: 'file', ...row };
    const message = `The attachment ${id} is not yours, has expired or is in another conversation. Upload it again.`;
    throw new PatchbayError('NOT_FOUND', message, { fields: { attachments: message } });
  });
}

/** In the message's own transaction. From here on the files belong to this conversation, for good. */
export async function attachFiles(
  tx: Transaction,
  sender: Required<Sender>,
  files: FilePart[],
): Promise<void> {
  if (files.length === 0) return;
  await filesToSend(tx, sender, files);
  await tx.attachment.updateMany({
    where: { id: { in: files.map(({ id }) => id) }, organizationId: sender.organizationId },
    data: { conversationId: sender.conversationId, sentAt: new Date() },
  });
}
