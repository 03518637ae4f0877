import { z } from 'zod';
import { idSchema, pageInputSchema, timestampSchema } from '../schemas';

export const MAX_FILES_PER_MESSAGE = 10;

const fileShape = {
  id: z.string(),
  kind: z.enum(['image', 'audio', 'video', 'document']).describe('Told from the content.'),
  mimeType: z.string(),
  filename: z.string(),
  sizeBytes: z.int(),
};

/** A file in a user's message. It stays there when the file is deleted. */
export const filePartSchema = z.object({ type: z.literal('file'), ...fileShape });
export type FilePart = z.output<typeof filePartSchema>;
export type FileKind = FilePart['kind'];

export const attachmentSchema = z.object({
  ...fileShape,
  sha256: z.string(),
  conversationId: z.string().nullable().describe('Null until it is sent with a message.'),
  url: z.string().describe('Downloads the file without a key, until `expiresAt`.'),
  expiresAt: timestampSchema,
  createdAt: timestampSchema,
});
export type Attachment = z.output<typeof attachmentSchema>;

export const attachmentListSchema = z
  .array(z.union([idSchema, z.object({ id: idSchema })], 'Give the id that POST /attachments answered.'))
  .max(MAX_FILES_PER_MESSAGE, `A message takes at most ${MAX_FILES_PER_MESSAGE} files.`)
  .nullish()
  .describe('Uploads to send with the message: their ids, or the objects that the uploads answered.');
export type AttachmentList = z.output<typeof attachmentListSchema>;

export const listAttachmentsSchema = pageInputSchema.extend({
  conversationId: idSchema
    .optional()
    .describe('Its files. Without it, your uploads that have not been sent.'),
});
export type ListAttachmentsInput = z.output<typeof listAttachmentsSchema>;

export const filenameSchema = z.string().max(4096);

export const prepareUploadSchema = z.object({
  filename: filenameSchema,
  sizeBytes: z.int().min(1, 'The file is empty.'),
});
export type PrepareUploadInput = z.output<typeof prepareUploadSchema>;

export const preparedUploadSchema = z.object({
  id: z.string(),
  uploadUrl: z.string().describe('Takes one PUT of the bytes, without a key, and answers the attachment.'),
  expiresAt: timestampSchema,
});
export type PreparedUpload = z.output<typeof preparedUploadSchema>;
