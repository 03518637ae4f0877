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

const authTypeSchema = z.enum(['oauth', 'service_account', 'none']);
const optionalText = (max: number) => z.string().trim().max(max).nullish();

export const createRegistryEntrySchema = z.object({
  name: labelSchema,
  remoteMcpUrl: z
    .string({ error: 'Enter a URL.' })
    .trim()
    .min(1, 'Enter a URL.')
    .max(4096)
    .describe('A tool matches the entry with the longest prefix of its URL, in whole path segments.'),
  authType: authTypeSchema,
  oauthClientId: optionalText(2048),
  oauthClientSecret: optionalText(4096).describe('Write-only. The masked value keeps the stored secret.'),
  authorizationServerUrl: optionalText(2048).describe('The issuer. Blank: discovered.'),
  resourceIdentifier: optionalText(2048).describe('Sent as `resource`. Blank: discovered.'),
  omitResource: z.boolean().optional().describe('For a provider that refuses the `resource` parameter.'),
  scope: optionalText(4096).describe('Separated by spaces. Blank: discovered.'),
  extraAuthorizeParams: z.record(z.string(), z.string().max(2048)).nullish().describe('Such as `audience`.'),
  cspAllowedOrigins: z
    .array(z.string())
    .max(50)
    .nullish()
    .describe('`https://` origins that cards may load from.'),
});
export type CreateRegistryEntryInput = z.output<typeof createRegistryEntrySchema>;

export const updateRegistryEntrySchema = createRegistryEntrySchema.partial().extend({ id: idSchema });
export type UpdateRegistryEntryInput = z.output<typeof updateRegistryEntrySchema>;

export const registryEntrySchema = z.object({
  id: z.string(),
  name: z.string(),
  remoteMcpUrl: z.string(),
  authType: authTypeSchema,
  oauthClientId: z.string().nullable(),
  oauthClientSecretMasked: z.string().nullable(),
  authorizationServerUrl: z.string().nullable(),
  resourceIdentifier: z.string().nullable(),
  omitResource: z.boolean(),
  scope: z.string().nullable(),
  extraAuthorizeParams: z.record(z.string(), z.string()),
  cspAllowedOrigins: z.array(z.string()),
  tools: z.array(referenceSchema).describe('The tools that match this entry.'),
  createdAt: timestampSchema,
  updatedAt: timestampSchema,
});
export type RegistryEntry = z.output<typeof registryEntrySchema>;

export const listRegistrySchema = pageInputSchema.extend({
  search: searchSchema,
  authType: authTypeSchema.optional(),
  sort: z.enum(['name', 'createdAt']).default('createdAt'),
  order: orderSchema.default('desc'),
});
export type ListRegistryInput = z.output<typeof listRegistrySchema>;

export const allowCardOriginSchema = z.object({ id: idSchema, origin: z.string() });
