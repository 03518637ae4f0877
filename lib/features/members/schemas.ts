import { z } from 'zod';
import {
  idSchema,
  labelSchema,
  pageInputSchema,
  referenceSchema,
  searchSchema,
  timestampSchema,
} from '../schemas';
import { roleSchema } from './roles';

export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email('Enter an email address.'));
const passwordSchema = z
  .string()
  .trim()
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
  hasPassword: z.boolean(),
  singleSignOn: z
    .object({ name: z.string(), isLinked: z.boolean() })
    .nullable()
    .describe('Null unless the instance has an OpenID provider.'),
  organization: organizationSchema,
  organizations: z.array(referenceSchema).describe('Every organization that the caller belongs to.'),
});
export type Viewer = z.output<typeof viewerSchema>;

export const changePasswordSchema = z.object({
  currentPassword: z.string().max(256),
  password: passwordSchema,
});
export type ChangePasswordInput = z.output<typeof changePasswordSchema>;

export const memberSchema = z.object({
  id: z.string(),
  userId: z.string().describe('The account, as audit events and executions name it.'),
  name: z.string(),
  email: z.string(),
  role: roleSchema,
  isOperator: z.boolean(),
  createdAt: timestampSchema,
});
export type Member = z.output<typeof memberSchema>;

export const listMembersSchema = pageInputSchema.extend({
  search: searchSchema,
  role: roleSchema.optional(),
});
export type ListMembersInput = z.output<typeof listMembersSchema>;

const grantedRoleSchema = roleSchema.describe("No higher than the caller's own.");

export const removeMemberSchema = z.object({
  id: idSchema,
  keepApiKeys: z.boolean().optional().describe('Takes over the API keys that would be deleted.'),
});
export type RemoveMemberInput = z.output<typeof removeMemberSchema>;

export const listMemberKeysSchema = z.object({
  id: idSchema,
  role: roleSchema.optional().describe('Only those that a change to this role would delete.'),
});
export type ListMemberKeysInput = z.output<typeof listMemberKeysSchema>;

export const updateMemberSchema = removeMemberSchema.extend({ role: grantedRoleSchema });
export type UpdateMemberInput = z.output<typeof updateMemberSchema>;

export const inviteSchema = z.object({ email: emailSchema, role: grantedRoleSchema.default('member') });
export type InviteInput = z.output<typeof inviteSchema>;

export const invitationSchema = z.object({
  id: z.string(),
  email: z.string(),
  role: roleSchema,
  isExpired: z.boolean(),
  expiresAt: timestampSchema,
  createdAt: timestampSchema,
});
export type Invitation = z.output<typeof invitationSchema>;

export const createdInvitationSchema = invitationSchema.extend({
  url: z.string().describe('Shown only this once. Patchbay sends no mail: pass it on yourself.'),
});
export type CreatedInvitation = z.output<typeof createdInvitationSchema>;

export const joinSchema = setupSchema.pick({ token: true, name: true, password: true });
export type JoinInput = z.output<typeof joinSchema>;
