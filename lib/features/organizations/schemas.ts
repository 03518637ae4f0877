import { z } from 'zod';
import { creditsSchema } from '../credits/schemas';
import { createdInvitationSchema, emailSchema } from '../members/schemas';
import { idSchema, labelSchema, pageInputSchema, searchSchema, timestampSchema } from '../schemas';

export const listOrganizationsSchema = pageInputSchema.extend({ search: searchSchema });
export type ListOrganizationsInput = z.output<typeof listOrganizationsSchema>;

export const organizationSummarySchema = z.object({
  id: z.string(),
  name: z.string(),
  memberCount: z.int(),
  owners: z.array(z.string()).describe('Their emails. Empty until the invited owner has joined.'),
  invitedOwner: z.string().nullable().describe('Who was invited, while there is no owner.'),
  credits: creditsSchema,
  createdAt: timestampSchema,
});
export type OrganizationSummary = z.output<typeof organizationSummarySchema>;

export const createOrganizationSchema = z.object({
  name: labelSchema,
  ownerEmail: emailSchema
    .optional()
    .describe('Who is invited to own it. Without this, the operator owns it.'),
});
export type CreateOrganizationInput = z.output<typeof createOrganizationSchema>;

export const createdOrganizationSchema = organizationSummarySchema.extend({
  invitation: createdInvitationSchema.nullable(),
});
export type CreatedOrganization = z.output<typeof createdOrganizationSchema>;

export const inviteOwnerSchema = z.object({ id: idSchema, email: emailSchema });
export type InviteOwnerInput = z.output<typeof inviteOwnerSchema>;
