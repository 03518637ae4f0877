import type { Transaction } from '@/lib/platform/database/client';
import type { Prisma } from '@/lib/platform/database/generated/client';
import { PatchbayError } from '@/lib/platform/errors';
import type { Scope } from '../scope';
import type { AttachmentList, FilePart } from './schemas';
import { AVAILABLE } from './store';

/** Without a conversation, one that is about to be started. */
type Sender = Pick<Scope, 'actor' | 'organizationId'> & { conversationId?: string };

function sendable(
  { organizationId, conversationId, actor }: Sender,
  ids: string[],
): Prisma.AttachmentWhereInput {
  return {
    id: { in: ids },
    organizationId,
    OR: [{ sentAt: null, uploaderId: actor.id }, ...(conversationId ? [{ conversationId }] : [])],
    ...AVAILABLE,
  };
}

function notSendable(id: string): PatchbayError {
  const message = `The attachment ${id} is not yours, has expired or is in another conversation. Upload it again.`;
  return new PatchbayError('NOT_FOUND', message, { fields: { attachments: message } });
}

/** The files for a message, in the order given: the sender's own uploads, or files already in this conversation. */
export async function filesToSend(
  db: Transaction,
  sender: Sender,
  given: AttachmentList,
): Promise<FilePart[]> {
  const ids = [...new Set(given?.map((each) => (typeof each === 'string' ? each : each.id)))];
  if (ids.length === 0) return [];
  const rows = await db.attachment.findMany({
    where: sendable(sender, ids),
    select: { id: true, kind: true, mimeType: true, filename: true, sizeBytes: true },
  });
  return ids.map((id) => {
    const row = rows.find((each) => each.id === id);
    if (row) return { type: 'file', ...row };
    throw notSendable(id);
  });
}

/** In the message's own transaction. From here on the files belong to this conversation, for good. */
export async function attachFiles(
  tx: Transaction,
  sender: Required<Sender>,
  files: FilePart[],
): Promise<void> {
  if (files.length === 0) return;
  const ids = files.map(({ id }) => id);
  // Checked as they are taken, since another message or the sweep may want one at the same moment.
  const taken = await tx.attachment.updateManyAndReturn({
    where: sendable(sender, ids),
    data: { conversationId: sender.conversationId, sentAt: new Date() },
    select: { id: true },
  });
  const lost = ids.find((id) => !taken.some((row) => row.id === id));
  if (lost) throw notSendable(lost);
}
