import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { z } from 'zod';
import {
  deleteAttachment,
  downloadAttachment,
  getAttachment,
  listAttachments,
} from '@/lib/features/attachments/manage';
import * as schemas from '@/lib/features/attachments/schemas';
import { prepareUpload, upload } from '@/lib/features/attachments/upload';
import { byIdSchema, pageOf } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';
import { withSentFile } from '../upload-body';

const uploadSchema = z.object({
  filename: schemas.filenameSchema.optional(),
  file: z.custom<IncomingMessage>((value) => value instanceof Readable, 'Send the file as the body.'),
});

const BYTES = { type: 'string', format: 'binary' } as const;

const attachments = {
  upload: operation({
    method: 'POST',
    path: '/attachments',
    summary: 'Upload a file',
    description:
      'A form with one file, or the bytes as the body. Up to 25 MB. Send its `id` with a message within a day.',
    role: 'member',
    status: 201,
    spec: (generated) => ({
      ...generated,
      parameters: [
        { name: 'filename', in: 'query', description: "In place of the form's.", schema: { type: 'string' } },
      ],
      requestBody: {
        required: true,
        content: {
          'multipart/form-data': {
            schema: { type: 'object', required: ['file'], properties: { file: BYTES } },
          },
          'application/octet-stream': { schema: BYTES },
        },
      },
    }),
  })
    .input(uploadSchema)
    .output(schemas.attachmentSchema)
    .handler(({ context, input }) =>
      withSentFile(input.file, ({ filename, bytes }) =>
        upload(context, input.filename ?? filename ?? '', bytes),
      ),
    ),

  prepare: operation({
    method: 'POST',
    path: '/attachments/uploads',
    summary: 'Get a link to upload a file to',
    role: 'member',
    widget: 'message',
    status: 201,
  })
    .input(schemas.prepareUploadSchema)
    .output(schemas.preparedUploadSchema)
    .handler(({ context, input }) => prepareUpload(context, input)),

  list: operation({ method: 'GET', path: '/attachments', summary: 'List attachments', role: 'member' })
    .input(schemas.listAttachmentsSchema)
    .output(pageOf(schemas.attachmentSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listAttachments(context, input))),

  get: operation({
    method: 'GET',
    path: '/attachments/{id}',
    summary: 'Get an attachment, with a fresh link',
    role: 'member',
    widget: 'request',
  })
    .input(byIdSchema)
    .output(schemas.attachmentSchema)
    .handler(({ context, input }) => getAttachment(context, input.id)),

  download: operation({
    method: 'GET',
    path: '/attachments/{id}/content',
    summary: 'Download an attachment',
    role: 'member',
    outputStructure: 'detailed',
    spec: (generated) => ({
      ...generated,
      responses: { 200: { description: 'The file.', content: { '*/*': {} } } },
    }),
  })
    .input(byIdSchema)
    .output(z.object({ headers: z.record(z.string(), z.string()), body: z.custom<ReadableStream>() }))
    .handler(async ({ context, input }) => {
      const { headers, body } = await downloadAttachment(context, input.id);
      return { headers, body: Readable.toWeb(body) as ReadableStream };
    }),

  delete: operation({
    method: 'DELETE',
    path: '/attachments/{id}',
    summary: 'Delete an attachment',
    description: 'Its links stop working at once. A message that it was sent with keeps its name.',
    role: 'member',
    widget: 'request',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => deleteAttachment(context, input.id)),
};

export const attachmentOperations = { attachments };
