import { z } from 'zod';
import { attachmentListSchema, filePartSchema } from '@/lib/features/attachments/schemas';
import {
  callResultSchema,
  idSchema,
  jsonObjectSchema,
  pageInputSchema,
  timestampSchema,
} from '@/lib/features/schemas';

const textPartSchema = z.object({ type: z.literal('text'), text: z.string() });

/** The user's side of a call made with the `/` form. */
const commandPartSchema = z.object({
  type: z.literal('command'),
  serverToolName: z.string(),
  arguments: jsonObjectSchema,
});

const cardSchema = z.object({
  uri: z.string(),
  hash: z.string().nullable().describe('Of its HTML; null when that could not be read.'),
  error: z.string().nullable(),
  prefersBorder: z.boolean().nullable(),
  requestedOrigins: z.array(z.string()).describe('What the server asks for in `_meta.ui.csp`. Not granted.'),
});
export type Card = z.output<typeof cardSchema>;

const standInSchema = z.boolean().describe('It is no server tool: it asks the person to connect the tool.');

export const askedShape = {
  schema: jsonObjectSchema.optional().describe('Of the form that the server wants filled in.'),
  expiresAt: timestampSchema
    .optional()
    .describe('When the server stops waiting. Absent if it waits for good.'),
};

/** What a server asks the user in the middle of a call. It has either `schema` or `url`. */
const questionSchema = z.object({
  id: z.string().describe('The id to answer it by.'),
  message: z.string(),
  ...askedShape,
  url: z.string().optional().describe('The page that the server wants opened.'),
  outcome: z.enum(['accept', 'decline', 'cancel']).optional().describe('Absent until it is answered.'),
});
export type ServerQuestion = z.output<typeof questionSchema>;

const callPartSchema = z.object({
  type: z.literal('call'),
  id: z.string().describe('Also the id to approve or deny it by, and the id of its card.'),
  toolId: z.string().nullable().describe('Null when the model named something that does not exist.'),
  toolName: z.string(),
  serverToolName: z.string(),
  arguments: jsonObjectSchema,
  isStandIn: standInSchema.optional(),
  state: z.enum([
    'awaiting_approval',
    'awaiting_connection',
    'awaiting_input',
    'running',
    'answered',
    'failed',
    'denied',
  ]),
  questions: z.array(questionSchema).optional(),
  progress: z
    .object({ progress: z.number(), total: z.number().optional(), message: z.string().optional() })
    .optional(),
  result: callResultSchema.optional(),
  resultCut: z.boolean().optional().describe('The result was too long to keep, or to give the model, whole.'),
  error: z.string().optional(),
  mayHaveRun: z.boolean().optional().describe('It failed, but may have had its effect.'),
  executionId: z.string().optional(),
  durationMs: z.int().optional(),
  retryCount: z.int().optional(),
  headers: z.record(z.string(), z.string()).optional().describe('What was sent, masked.'),
  wire: z.array(z.object({ direction: z.enum(['sent', 'received']), json: z.string() })).optional(),
  card: cardSchema.optional(),
});
export type CallPart = z.output<typeof callPartSchema>;

export const callTraceSchema = callPartSchema.pick({ headers: true, wire: true });
export type CallTrace = z.output<typeof callTraceSchema>;

export const noticePartSchema = z.object({
  type: z.literal('notice'),
  kind: z.enum(['server_missing', 'tool_search', 'step_limit', 'model_failed', 'interrupted']),
  subject: z.string().optional().describe('The tool that is missing, or the words searched for.'),
  detail: z.string().optional(),
});

const partSchema = z.discriminatedUnion('type', [
  textPartSchema,
  filePartSchema,
  commandPartSchema,
  callPartSchema,
  noticePartSchema,
]);
export type Part = z.output<typeof partSchema>;

export const messageStatusSchema = z.enum(['streaming', 'paused', 'done', 'stopped', 'failed']);

const messageSchema = z.object({
  id: z.string(),
  role: z.enum(['user', 'assistant']),
  status: messageStatusSchema,
  parts: z.array(partSchema),
  createdAt: timestampSchema,
});
export type Message = z.output<typeof messageSchema>;

/** A stream opens with a `message` event for each message that it concerns, then sends changes. */
export const chatEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message'), message: messageSchema }),
  z.object({ type: z.literal('part'), messageId: z.string(), index: z.int(), part: partSchema }),
  z.object({ type: z.literal('text'), messageId: z.string(), index: z.int(), delta: z.string() }),
  z.object({ type: z.literal('status'), messageId: z.string(), status: messageStatusSchema }),
]);
export type ChatEvent = z.output<typeof chatEventSchema>;

export const conversationSchema = z.object({
  id: z.string(),
  agentId: z.string(),
  agentName: z.string(),
  contactId: z.string().nullable(),
  contactName: z.string().nullable(),
  isAnonymous: z.boolean(),
  isReadOnly: z.boolean().describe("Someone else started it. An admin may read a contact's conversations."),
  title: z.string(),
  createdAt: timestampSchema,
  updatedAt: timestampSchema,
});
export type Conversation = z.output<typeof conversationSchema>;

export const conversationDetailSchema = conversationSchema.extend({ messages: z.array(messageSchema) });
export type ConversationDetail = z.output<typeof conversationDetailSchema>;

/** Who to be. With neither field, the caller. */
export const personShape = {
  contactId: idSchema.nullish().describe("Use this contact's access. Takes `admin`."),
  isAnonymous: z
    .union([z.boolean(), z.stringbool()])
    .optional()
    .describe("Use nobody's access. Takes `tester`."),
};

export const listConversationsSchema = pageInputSchema.extend({
  as: z.enum(['self', 'contact', 'anonymous']).optional(),
  agentId: idSchema.optional(),
  contactId: idSchema
    .optional()
    .describe('All conversations of this contact, whoever started them. Takes `admin`.'),
});
export const readConversationSchema = z.object({
  id: idSchema,
  withTraces: z
    .union([z.boolean(), z.stringbool()])
    .default(true)
    .describe("Include each call's `headers` and `wire`."),
});
export const createConversationSchema = z.object({ agentId: idSchema, ...personShape });
export const readAgentCatalogSchema = z.object({ id: idSchema, ...personShape });

/** All that a member is told about an agent. */
export const chatAgentSchema = z.object({ id: z.string(), name: z.string(), hasModel: z.boolean() });
export type ChatAgent = z.output<typeof chatAgentSchema>;

export const newMessageSchema = z
  .object({ content: z.string().trim().default(''), attachments: attachmentListSchema })
  .refine(({ content, attachments }) => content || attachments?.length, {
    path: ['content'],
    error: 'Write a message.',
  });

export const sendMessageSchema = newMessageSchema.safeExtend({ id: idSchema });

export const runCommandSchema = z.object({
  id: idSchema,
  toolId: idSchema,
  name: z.string().min(1).max(512),
  arguments: jsonObjectSchema.default({}),
});

export const decideSchema = z.object({
  id: idSchema,
  pendingId: idSchema,
  accept: z.boolean(),
  code: z
    .string()
    .trim()
    .max(200)
    .nullish()
    .describe('For `connect`: the code that the contact was shown after signing in.'),
  values: jsonObjectSchema.nullish().describe('For `elicit` with a `schema`: the filled-in form.'),
  cancel: z
    .boolean()
    .optional()
    .describe('For `elicit`, with `accept: false`: the user left the question without saying no.'),
});

const absentToolSchema = z.object({
  toolId: z.string(),
  toolName: z.string(),
  authSubject: z.string(),
  reason: z.string(),
});

/** What an agent can call, for the `/` list. */
export const agentCatalogSchema = z.object({
  results: z.array(
    z.object({
      toolId: z.string(),
      toolName: z.string(),
      name: z.string(),
      modelName: z.string(),
      description: z.string(),
      inputSchema: jsonObjectSchema,
      destructive: z.boolean(),
      hasCard: z.boolean(),
      isStandIn: standInSchema,
    }),
  ),
  missing: z.array(absentToolSchema).describe('Their servers gave no catalog.'),
  notOffered: z.array(absentToolSchema).describe('They are not for this person.'),
});
export type AgentCatalog = z.output<typeof agentCatalogSchema>;

export type RunCommandInput = z.output<typeof runCommandSchema>;
export type DecideInput = z.output<typeof decideSchema>;
export type ListConversationsInput = z.output<typeof listConversationsSchema>;
export type CreateConversationInput = z.output<typeof createConversationSchema>;
export type ReadAgentCatalogInput = z.output<typeof readAgentCatalogSchema>;
