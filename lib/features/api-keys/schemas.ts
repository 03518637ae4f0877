import { z } from 'zod';
import { roleSchema } from '../members/roles';
import { idSchema, labelSchema, pageInputSchema, referenceSchema, timestampSchema } from '../schemas';

const keyRoleSchema = z.enum([...roleSchema.options, 'gateway']);
export type KeyRole = z.output<typeof keyRoleSchema>;

export const createApiKeySchema = z.object({
  name: labelSchema,
  role: keyRoleSchema.describe(
    "No higher than the caller's own. `gateway` opens nothing but the MCP URLs of its agents.",
  ),
  agentIds: z
    .array(idSchema)
    .max(200, 'Choose at most 200 agents.')
    .optional()
    .describe('The agents that a gateway key may call.'),
  mayActForContacts: z.boolean().optional().describe('Whether a gateway key may send `X-Contact-Source-Id`.'),
});
export type CreateApiKeyInput = z.output<typeof createApiKeySchema>;

export const listApiKeysSchema = pageInputSchema.extend({
  agentId: idSchema.optional().describe('Only the gateway keys of this agent.'),
});
export type ListApiKeysInput = z.output<typeof listApiKeysSchema>;

export const apiKeySchema = z.object({
  id: z.string(),
  name: z.string(),
  role: keyRoleSchema,
  agentIds: z.array(z.string()).nullable().describe('Null unless it is a gateway key.'),
  agents: z.array(referenceSchema.extend({ slug: z.string() })).describe('The agents in `agentIds`.'),
  mayActForContacts: z.boolean().describe('Always true for the roles admin and owner.'),
  hint: z.string().describe('The last four characters of the key.'),
  lastUsedAt: timestampSchema.nullable(),
  createdAt: timestampSchema,
});
export type ApiKey = z.output<typeof apiKeySchema>;

export const createdApiKeySchema = apiKeySchema.extend({ key: z.string().describe('Shown only this once.') });
export type CreatedApiKey = z.output<typeof createdApiKeySchema>;
