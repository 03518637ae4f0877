import { z } from 'zod';
import {
  idSchema,
  labelSchema,
  orderSchema,
  pageInputSchema,
  referenceSchema,
  searchSchema,
  timestampSchema,
} from '../schemas';

export const providerSchema = z.enum(['openai', 'anthropic', 'google', 'openai_compatible']);
export type Provider = z.output<typeof providerSchema>;

export const createModelSchema = z.object({
  name: labelSchema,
  provider: providerSchema,
  model: z
    .string({ error: "Enter the provider's id for the model." })
    .trim()
    .min(1, "Enter the provider's id for the model.")
    .max(200),
  contextWindow: z.int({ error: 'Enter a whole number of tokens.' }).min(256).max(100_000_000),
  baseUrl: z.string().trim().max(2048).nullable().optional().describe('Required for `openai_compatible`.'),
  apiKey: z
    .string()
    .trim()
    .max(4096)
    .regex(/^[\x21-\x7e•]*$/, 'A key has no spaces or non-ASCII characters. Paste it again.')
    .nullable()
    .optional()
    .describe('Write-only. The masked value keeps the stored key.'),
  supportsImages: z.boolean().optional().describe('By default true, except for `openai_compatible`.'),
});
export type CreateModelInput = z.output<typeof createModelSchema>;

export const updateModelSchema = createModelSchema.partial().extend({ id: idSchema });
export type UpdateModelInput = z.output<typeof updateModelSchema>;

export const modelSchema = z.object({
  id: z.string(),
  name: z.string(),
  provider: providerSchema,
  model: z.string(),
  contextWindow: z.int(),
  baseUrl: z.string().nullable().describe('Whole for admins; only its origin for other roles.'),
  apiKeyMasked: z.string().nullable(),
  supportsImages: z.boolean(),
  agents: z.array(referenceSchema).describe('The agents that use this model.'),
  createdAt: timestampSchema,
  updatedAt: timestampSchema,
});
export type Model = z.output<typeof modelSchema>;

export const listModelsSchema = pageInputSchema.extend({
  search: searchSchema,
  provider: providerSchema.optional(),
  sort: z.enum(['name', 'provider', 'createdAt']).default('createdAt'),
  order: orderSchema.default('desc'),
});
export type ListModelsInput = z.output<typeof listModelsSchema>;

export const modelTestSchema = z.object({
  ok: z.boolean(),
  durationMs: z.int(),
  text: z.string().describe("The model's answer, or why there was none."),
});
export type ModelTest = z.output<typeof modelTestSchema>;
