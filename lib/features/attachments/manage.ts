import type { Readable } from 'node:stream';
import contentDisposition from 'content-disposition';
import { loadConversation, openChat } from '@/lib/chat/access';
import { isPatchbayError, notFound } from '@/lib/platform/errors';
import { pageWindow, type Rows } from '../paging';
import type { Runtime } from '../runtime';
import type { Scope } from '../scope';
import type { Attachment, ListAttachmentsInput } from './schemas';
import { AVAILABLE, discard, openBytes, present, STRANDED, type AttachmentRow } from './store';

export interface Download {
  headers: Record<string, string>;
  body: Readable;
}

const isNotFound = (error: unknown): boolean => isPatchbayError(error) && error.code === 'NOT_FOUND';

/** An upload is its uploader's alone. Once sent, it is open to whoever its conversation is. */
async function permitted(
  scope: Scope,
  row: AttachmentRow | null,
  purpose: 'read' | 'write',
): Promise<AttachmentRow> {
  if (!row || (!row.conversationId && row.uploaderId !== scope.actor.id)) throw notFound('attachment');
  if (row.conversationId) {
    await openChat(scope, row.conversationId, purpose).catch((error: unknown) => {
      throw isNotFound(error) ? notFound('attachment') : error;
    });
  }
  return row;
}

async function loadAttachment(scope: Scope, id: string): Promise<AttachmentRow> {
  const where = { id, organizationId: scope.organizationId, ...AVAILABLE };
  return permitted(scope, await scope.runtime.db.attachment.findFirst({ where }), 'read');
}

export async function getAttachment(scope: Scope, id: string): Promise<Attachment> {
  return present(scope.runtime, await loadAttachment(scope, id));
}

export async function listAttachments(scope: Scope, input: ListAttachmentsInput): Promise<Rows<Attachment>> {
  const { runtime, organizationId, actor } = scope;
  const { conversationId } = input;
  try {
    if (conversationId) await loadConversation(scope, conversationId);
  } catch (error) {
    if (isNotFound(error)) return { count: 0, results: [] };
    throw error;
  }
  const whose = conversationId ? { conversationId } : { conversationId: null, uploaderId: actor.id };
  const where = { organizationId, ...whose, ...AVAILABLE };
  const rows = await runtime.db.attachment.findMany({ where, orderBy: { id: 'desc' }, ...pageWindow(input) });
  return {
    count: await runtime.db.attachment.count({ where }),
    results: rows.map((row) => present(runtime, row)),
  };
}

/** Also withdraws an upload that is not finished. */
export async function deleteAttachment(scope: Scope, id: string): Promise<void> {
  const where = { id, organizationId: scope.organizationId, NOT: STRANDED };
  await permitted(scope, await scope.runtime.db.attachment.findFirst({ where }), 'write');
  await discard(scope.runtime, id);
}

/** Saved by a browser and never shown. Were it shown all the same, it would have no origin and no script. */
async function asDownload(runtime: Runtime, row: AttachmentRow): Promise<Download> {
  const headers = {
    'content-type': row.mimeType,
    'content-length': String(row.sizeBytes),
    'content-disposition': contentDisposition(row.filename, {
      fallback: row.filename.replace(/[^\x20-\x7e]/g, '_'),
    }),
    'content-security-policy': "sandbox; default-src 'none'",
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  };
  return { headers, body: await openBytes(runtime, row.id) };
}

export async function downloadAttachment(scope: Scope, id: string): Promise<Download> {
  return asDownload(scope.runtime, await loadAttachment(scope, id));
}

/** For the holder of a signed link, which has been checked. */
export async function downloadLinked(runtime: Runtime, id: string): Promise<Download> {
  const row = await runtime.db.attachment.findFirst({ where: { id, ...AVAILABLE } });
  if (!row) throw notFound('attachment');
  return asDownload(runtime, row);
}
