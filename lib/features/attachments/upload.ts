import { rm } from 'node:fs/promises';
import { transact } from '@/lib/platform/database/transact';
import { fieldError, notFound, PatchbayError } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { formatBytes, LIMITS } from '@/lib/platform/limits';
import { spool } from '@/lib/platform/storage/spool';
import { spoolPath, storageOf } from '@/lib/platform/storage/storage';
import type { Runtime } from '../runtime';
import type { Scope } from '../scope';
import { cleanFilename, identify } from './identify';
import { signLink } from './links';
import { checkQuotas } from './quota';
import type { Attachment, PreparedUpload, PrepareUploadInput } from './schemas';
import { discard, present, UNFINISHED, type AttachmentRow } from './store';

/** The `mimeType` of a row whose bytes nobody has begun to send, and of one whose bytes are arriving. */
const AWAITED = '';
const ARRIVING = '*/*';

export function uploadTooLarge(): PatchbayError {
  return new PatchbayError(
    'PAYLOAD_TOO_LARGE',
    `The file is over the limit of ${formatBytes(LIMITS.uploadBytes)}.`,
  );
}

function reserve(
  { runtime, organizationId, actor }: Scope,
  { filename, sizeBytes }: PrepareUploadInput,
): Promise<AttachmentRow> {
  const upload = { organizationId, uploaderId: actor.id, sizeBytes, filename: cleanFilename(filename) };
  return transact(runtime.db, [organizationId, actor.guest ? 'guest uploads' : actor.id], async (tx) => {
    await checkQuotas(tx, upload);
    if (actor.guest?.visitorId)
      await runtime.guestLimits.countVisitorUpload(organizationId, actor.guest.address, sizeBytes);
    return tx.attachment.create({
      data: { id: newId('file'), ...upload, ...UNFINISHED, kind: 'document', mimeType: AWAITED },
    });
  });
}

/** Ends with an error as soon as there is more than was announced, or than any file may have. */
async function* checked(source: AsyncIterable<Buffer>, announced: number | null): AsyncGenerator<Buffer> {
  let bytes = 0;
  for await (const chunk of source) {
    if ((bytes += chunk.length) > LIMITS.uploadBytes) throw uploadTooLarge();
    if (announced !== null && bytes > announced) break;
    yield chunk;
  }
  if (announced !== null && bytes !== announced)
    throw fieldError('file', `The file does not have the ${announced} bytes that were announced.`);
  if (bytes === 0) throw fieldError('file', 'The file is empty.');
}

async function receive(
  runtime: Runtime,
  row: AttachmentRow,
  source: AsyncIterable<Buffer>,
): Promise<Attachment> {
  const { id, organizationId } = row;
  try {
    const spooled = await spool(source, spoolPath(runtime, id));
    const { path, ...measured } = spooled;
    const data = { ...measured, ...(await identify(path, row.filename)) };
    await storageOf(runtime).put(id, spooled);
    await rm(path, { force: true });
    const { count } = await runtime.db.attachment.updateMany({ where: { id, organizationId }, data });
    if (count === 0) throw notFound('attachment');
    return present(runtime, { ...row, ...data });
  } catch (error) {
    await discard(runtime, id);
    throw error;
  }
}

export async function upload(
  scope: Scope,
  filename: string,
  bytes: AsyncIterable<Buffer>,
): Promise<Attachment> {
  // Its size is not known yet, so it holds room for the largest.
  const row = await reserve(scope, { filename, sizeBytes: LIMITS.uploadBytes });
  return receive(scope.runtime, row, checked(bytes, null));
}

/** For a browser: whatever would refuse the file does so here, before a byte is sent. */
export async function prepareUpload(scope: Scope, input: PrepareUploadInput): Promise<PreparedUpload> {
  if (input.sizeBytes > LIMITS.uploadBytes) throw uploadTooLarge();
  const row = await reserve(scope, input);
  const { url, expiresAt } = signLink(scope.runtime, 'upload', row);
  return { id: row.id, uploadUrl: url, expiresAt };
}

export async function finishUpload(
  runtime: Runtime,
  id: string,
  bytes: AsyncIterable<Buffer>,
): Promise<Attachment> {
  const [row] = await runtime.db.attachment.updateManyAndReturn({
    where: { id, mimeType: AWAITED, organizationId: { not: null } },
    data: { mimeType: ARRIVING },
  });
  if (!row)
    throw new PatchbayError('CONFLICT', 'This upload link has been used or withdrawn. Prepare another.');
  return receive(runtime, row, checked(bytes, row.sizeBytes));
}
