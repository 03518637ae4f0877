import { z } from 'zod';
import { spanFields } from '../moments';
import { idSchema, orderSchema, pageInputSchema, searchSchema, timestampSchema } from '../schemas';

/** The `serverToolName` of the row that says which server a reply went without. */
export const LISTING = 'tools/list';

const executionStatusSchema = z.enum(['ok', 'tool_error', 'failed', 'refused', 'unknown', 'input_required']);
const executionSourceSchema = z.enum(['agent', 'card', 'playground', 'api', 'gateway']);

const filtersSchema = z.object({
  toolId: idSchema.optional(),
  agentId: idSchema.optional(),
  contactId: idSchema.optional(),
  conversationId: z.string().trim().min(1).max(300).optional().describe("A gateway client's has its prefix."),
  status: executionStatusSchema.optional(),
  source: executionSourceSchema.optional(),
  search: searchSchema.describe("Part of a server tool's name."),
  ...spanFields,
});
export type ExecutionFilters = z.output<typeof filtersSchema>;

export const listExecutionsSchema = pageInputSchema.extend({
  ...filtersSchema.shape,
  sort: z.enum(['createdAt', 'durationMs']).default('createdAt'),
  order: orderSchema.default('desc'),
});
export type ListExecutionsInput = z.output<typeof listExecutionsSchema>;

export const exportExecutionsSchema = filtersSchema.extend({
  format: z.enum(['csv', 'jsonl']).default('csv'),
});
export type ExportExecutionsInput = z.output<typeof exportExecutionsSchema>;

export const executionSchema = z.object({
  id: z.string(),
  toolId: z.string(),
  toolName: z.string().describe("The tool's display name when it was called."),
  serverToolName: z.string(),
  agentId: z.string().nullable(),
  contactId: z.string().nullable(),
  conversationId: z.string().nullable(),
  source: executionSourceSchema,
  status: executionStatusSchema,
  category: z.enum(['read', 'write']),
  input: z.unknown().describe('The arguments. When `inputCut`, the first 32 KB of their JSON text.'),
  output: z.unknown().describe('The result or null. When `outputCut`, the first 32 KB of its JSON text.'),
  inputCut: z.boolean(),
  outputCut: z.boolean(),
  error: z.string().nullable(),
  durationMs: z.int(),
  retryCount: z.int(),
  credits: z.int(),
  createdAt: timestampSchema,
  isWithheld: z.boolean().describe("It is another person's, so only admins get its input, output and error."),
});
export type Execution = z.output<typeof executionSchema>;
