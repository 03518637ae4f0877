import { z } from 'zod';
import {
  idSchema,
  labelSchema,
  orderSchema,
  pageInputSchema,
  searchSchema,
  timestampSchema,
} from '../schemas';
import { serverToolNamesSchema } from '../tools/schemas';

const toolNamingSchema = z.enum(['default', 'mcp_prefix']);

export const skillsSchema = z
  .array(z.enum(['private_storage']))
  .describe("`private_storage` gives the user's files to server tools that declare an argument for them.");

// Strict, because a misspelled `serverTools` would select everything.
const selectionSchema = z.strictObject({
  toolId: idSchema,
  toolName: z.string().optional().describe('Ignored, so that what was read can be sent back.'),
  serverTools: serverToolNamesSchema.nullish().describe('Omitted or null: every enabled server tool.'),
  askFirst: serverToolNamesSchema
    .nullish()
    .describe(
      'Server tools that wait for approval. Omitted or null: those that are destructive or move money.',
    ),
});

export const createAgentSchema = z.object({
  name: labelSchema,
  slug: z
    .string({ error: 'Enter a slug.' })
    .trim()
    .toLowerCase()
    .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, 'Use up to 64 letters, digits, hyphens and underscores.'),
  tools: z.array(selectionSchema).max(200),
  modelId: idSchema.nullable().optional(),
  instructions: z.string().trim().max(100_000).optional(),
  skills: skillsSchema.max(20).optional(),
  toolNaming: toolNamingSchema.optional(),
  toolOutputRatio: z.number().gt(0).max(1).optional().describe('Share of the context window for results.'),
  maxSteps: z.int().min(1).max(100).optional().describe('Model steps in one reply.'),
  toolSearchThreshold: z
    .int()
    .min(2)
    .max(5000)
    .nullable()
    .optional()
    .describe("Above this many server tools the model searches for them. Null: the provider's limit."),
});
export type CreateAgentInput = z.output<typeof createAgentSchema>;

export const updateAgentSchema = createAgentSchema.partial().extend({ id: idSchema });
export type UpdateAgentInput = z.output<typeof updateAgentSchema>;

export const agentSchema = z.object({
  id: z.string(),
  name: z.string(),
  slug: z.string(),
  tools: z.array(
    z.object({
      toolId: z.string(),
      toolName: z.string(),
      serverTools: z.array(z.string()).nullable(),
      askFirst: z.array(z.string()).nullable(),
    }),
  ),
  modelId: z.string().nullable(),
  modelName: z.string().nullable(),
  instructions: z.string(),
  skills: skillsSchema,
  toolNaming: toolNamingSchema,
  toolOutputRatio: z.number(),
  maxSteps: z.int(),
  toolSearchThreshold: z.int().nullable(),
  version: z.int().describe('Rises with every change.'),
  createdAt: timestampSchema,
  updatedAt: timestampSchema,
});
export type Agent = z.output<typeof agentSchema>;

export const listAgentsSchema = pageInputSchema.extend({
  search: searchSchema,
  sort: z.enum(['name', 'createdAt', 'updatedAt']).default('createdAt'),
  order: orderSchema.default('desc'),
});
export type ListAgentsInput = z.output<typeof listAgentsSchema>;
