import { z } from 'zod';
import { labelSchema, referenceSchema } from '../schemas';
import { roleSchema } from './roles';

const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email('Enter an email address.'));
const passwordSchema = z
  .string()
  .min(8, 'Use at least 8 characters.')
  .max(256, 'Use at most 256 characters.');

export const setupSchema = z.object({
  token: z.string().trim(),
  name: labelSchema,
  email: emailSchema,
  password: passwordSchema,
  organizationName: labelSchema,
});
export type SetupInput = z.output<typeof setupSchema>;

export const organizationSchema = z.object({
  id: z.string(),
  name: z.string(),
  holdDestructiveTools: z.boolean().describe('Destructive server tools are enabled only by being named.'),
});
export type Organization = z.output<typeof organizationSchema>;

export const updateOrganizationSchema = z
  .object({ name: labelSchema, holdDestructiveTools: z.boolean() })
  .partial();
export type UpdateOrganizationInput = z.output<typeof updateOrganizationSchema>;

export const viewerSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().nullable().describe('Null for an API key.'),
  role: roleSchema,
  isOperator: z.boolean(),
  organization: organizationSchema,
  organizations: z.array(referenceSchema).describe('Every organization that the caller belongs to.'),
});
export type Viewer = z.output<typeof viewerSchema>;

export const changePasswordSchema = z.object({
  currentPassword: z.string().max(256),
  password: passwordSchema,
});
export type ChangePasswordInput = z.output<typeof changePasswordSchema>;
