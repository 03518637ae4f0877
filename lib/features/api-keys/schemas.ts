import { z } from 'zod';
import { roleSchema } from '../members/roles';
import { labelSchema, timestampSchema } from '../schemas';

export const createApiKeySchema = z.object({
  name: labelSchema,
  role: roleSchema.describe("No higher than the caller's own."),
});
export type CreateApiKeyInput = z.output<typeof createApiKeySchema>;

export const apiKeySchema = z.object({
  id: z.string(),
  name: z.string(),
  role: roleSchema,
  hint: z.string().describe('The last four characters of the key.'),
  lastUsedAt: timestampSchema.nullable(),
  createdAt: timestampSchema,
});
export type ApiKey = z.output<typeof apiKeySchema>;

export const createdApiKeySchema = apiKeySchema.extend({ key: z.string().describe('Shown only this once.') });
export type CreatedApiKey = z.output<typeof createdApiKeySchema>;
