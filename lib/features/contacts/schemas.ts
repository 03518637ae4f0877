import { z } from 'zod';
import {
  idSchema,
  jsonObjectSchema,
  orderSchema,
  pageInputSchema,
  searchSchema,
  timestampSchema,
} from '../schemas';

const nameSchema = z.string({ error: 'Enter a name.' }).trim().min(1, 'Enter a name.').max(200);
// Companies often have numeric user ids.
const sourceIdSchema = z
  .union([z.string(), z.int()], { error: 'Give your own id for this user, as text.' })
  .transform((id) => String(id).trim())
  .pipe(z.string().max(255));

const headersSchema = z
  .union([z.record(z.string(), z.string()), z.string()], {
    error: 'Give a JSON object whose values are strings.',
  })
  .describe('Write-only, and sent as they are. A masked value keeps the stored one.');

export const createContactSchema = z.object({
  name: nameSchema,
  sourceId: sourceIdSchema
    .nullish()
    .describe('Your own id for this user. Without one the contact is anonymous.'),
  email: z
    .string()
    .trim()
    .toLowerCase()
    .max(254)
    .regex(/^([^\s@]+@[^\s@]+)?$/, 'Enter an email address.')
    // SMTP counts bytes, and so does PostgreSQL's limit on an entry of the contacts' index.
    .refine((email) => new TextEncoder().encode(email).length <= 254, 'Enter an email address.')
    .nullish(),
  phoneNumber: z.string().trim().max(50).nullish(),
  metadata: jsonObjectSchema
    .refine((value) => JSON.stringify(value).length <= 16_384, 'Keep it under 16 KB.')
    .optional(),
});
export type CreateContactInput = z.output<typeof createContactSchema>;

export const updateContactSchema = createContactSchema.partial().extend({ id: idSchema });
export type UpdateContactInput = z.output<typeof updateContactSchema>;

export const contactSchema = z.object({
  id: z.string(),
  name: z.string(),
  sourceId: z.string().nullable(),
  email: z.string().nullable(),
  phoneNumber: z.string().nullable(),
  metadata: jsonObjectSchema,
  credentialCount: z.int(),
  grantCount: z.int(),
  conversationCount: z.int(),
  createdAt: timestampSchema,
  updatedAt: timestampSchema,
});
export type Contact = z.output<typeof contactSchema>;

export const listContactsSchema = pageInputSchema.extend({
  search: searchSchema,
  sourceId: z.string().trim().optional().describe('An exact match.'),
  kind: z.enum(['identified', 'anonymous']).optional(),
  sort: z.enum(['name', 'createdAt']).default('createdAt'),
  order: orderSchema.default('desc'),
});
export type ListContactsInput = z.output<typeof listContactsSchema>;

export const listCredentialsSchema = pageInputSchema.extend({ id: idSchema });
export const credentialAddressSchema = z.object({ id: idSchema, toolId: idSchema });
export const saveCredentialSchema = credentialAddressSchema.extend({ headers: headersSchema });
export type SaveCredentialInput = z.output<typeof saveCredentialSchema>;

export const credentialSchema = z.object({
  contactId: z.string(),
  toolId: z.string(),
  toolName: z.string(),
  headers: z.record(z.string(), z.string()).describe('Masked.'),
  createdAt: timestampSchema,
  updatedAt: timestampSchema,
});
export type Credential = z.output<typeof credentialSchema>;

const tokenInboxSchema = idSchema
  .nullish()
  .describe('The only inbox that the token opens. Without one it opens every inbox of the organization.');

export const widgetTokenSchema = z.object({ id: idSchema, inboxId: tokenInboxSchema });

export const setupContactSchema = z.object({
  sourceId: sourceIdSchema.pipe(z.string().min(1, 'Give your own id for this user.')),
  name: z
    .string()
    .trim()
    .max(200)
    .nullish()
    .describe('A new contact without one is named after its `sourceId`.'),
  inboxId: tokenInboxSchema,
  mcpCredentials: z.array(z.strictObject({ toolId: idSchema, headers: headersSchema })).max(200),
});
export type SetupContactInput = z.output<typeof setupContactSchema>;

export const contactSessionSchema = z.object({
  contactId: z.string(),
  widgetToken: z.string().describe('Signs the contact in to the Web Chat widget, for an hour.'),
  expiresAt: timestampSchema,
});
export type ContactSession = z.output<typeof contactSessionSchema>;
