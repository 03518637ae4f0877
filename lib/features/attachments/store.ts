import { rm } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import type { Attachment as AttachmentRow, Prisma } from '@/lib/platform/database/generated/client';
import { notFound } from '@/lib/platform/errors';
import { spoolPath, storageOf } from '@/lib/platform/storage/storage';
import type { Runtime } from '../runtime';
import { signLink } from './links';
import type { Attachment } from './schemas';

export type { AttachmentRow };

/** A row is made before its bytes arrive, so that none can be left without one. Until then it has no hash. */
export const UNFINISHED = { sha256: '' };

/** Sent in a conversation that has since been deleted. */
export const STRANDED = { conversationId: null, sentAt: { not: null } } satisfies Prisma.AttachmentWhereInput;

/** Whole, and not waiting to be swept away. */
export const AVAILABLE = {
  NOT: [UNFINISHED, STRANDED, { organizationId: null }],
} satisfies Prisma.AttachmentWhereInput;

export function present(runtime: Runtime, row: AttachmentRow): Attachment {
  const { id, kind, mimeType, filename, sizeBytes, sha256, conversationId } = row;
  return {
    id,
    kind,
    mimeType,
    filename,
    sizeBytes,
    sha256,
    conversationId,
    ...signLink(runtime, 'download', row),
    createdAt: row.createdAt.toISOString(),
  };
}

export async function openBytes(runtime: Runtime, id: string): Promise<Readable> {
  const bytes = await storageOf(runtime).open(id);
  if (!bytes) throw notFound('attachment');
  return bytes;
}

/** The bytes go first: a row that outlives a failure is how the sweep finds them again. */
export async function erase(runtime: Runtime, id: string): Promise<void> {
  await rm(spoolPath(runtime, id), { force: true });
  await storageOf(runtime).remove(id);
  await runtime.db.attachment.deleteMany({ where: { id } });
}

/** Out of reach at once. What storage cannot remove now is left to the sweep. */
export async function discard(runtime: Runtime, id: string): Promise<void> {
  await runtime.db.attachment.updateMany({
    where: { id },
    data: { organizationId: null, conversationId: null },
  });
  await erase(runtime, id).catch((error: unknown) =>
    runtime.log.warn({ err: error, attachmentId: id }, 'a file could not be removed yet'),
  );
}
