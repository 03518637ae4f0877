import { z } from 'zod';
import { idSchema } from '@/lib/features/schemas';
import {
  askedShape,
  decideSchema,
  messageStatusSchema,
  newMessageSchema,
  noticePartSchema,
  personShape,
} from './schemas';

const isStreamingSchema = z.boolean().default(false).describe('Answer with server-sent events.');

export const completeSchema = z.object({
  id: idSchema,
  message: newMessageSchema,
  conversation: idSchema.nullish().describe('The `conversationId` of an earlier answer, to continue it.'),
  contactId: personShape.contactId,
  isStreaming: isStreamingSchema,
});
export type CompleteInput = z.output<typeof completeSchema>;

export const answerPendingSchema = decideSchema.extend({ isStreaming: isStreamingSchema });

const pendingSchema = z.object({
  id: z.string(),
  kind: z.enum(['approve', 'connect', 'elicit']),
  text: z.string().describe('Fit to show to the user.'),
  url: z
    .string()
    .optional()
    .describe(
      'For `connect`: where to sign in. It works once, for 10 minutes. For `elicit`: the page to open.',
    ),
  ...askedShape,
  toolId: z.string().optional().describe('For `connect` and `elicit`.'),
  detail: z.string().optional().describe('For `connect`: why there is no `url`, in words for an admin.'),
});
export type Pending = z.output<typeof pendingSchema>;

export const completionSchema = z.object({
  conversationId: z.string(),
  content: z.string().describe("The reply's text. In a stream, only what is new."),
  done: z.boolean().describe('True on the last object, which alone has the fields below.'),
  status: messageStatusSchema
    .optional()
    .describe('`done`, `stopped`, or `paused` while something is pending.'),
  pending: z.array(pendingSchema).optional().describe('What waits for the user.'),
  notices: z.array(noticePartSchema.omit({ type: true })).optional(),
});
export type Completion = z.output<typeof completionSchema>;
