import { z } from 'zod';
import { invite, listInvitations, revokeInvitation } from '@/lib/features/members/invitations';
import {
  changeRole,
  leaveOrganization,
  listMemberKeys,
  listMembers,
  removeMember,
} from '@/lib/features/members/members';
import * as schemas from '@/lib/features/members/schemas';
import { byIdSchema, pageInputSchema, pageOf, referenceSchema } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';

export const members = {
  list: operation({ method: 'GET', path: '/members', summary: 'List members', role: 'admin' })
    .input(schemas.listMembersSchema)
    .output(pageOf(schemas.memberSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listMembers(context, input))),

  invite: operation({
    method: 'POST',
    path: '/members',
    summary: 'Invite a member',
    description: 'Answers a link that works once, for 7 days. It replaces any earlier one for this email.',
    role: 'admin',
    audit: 'invitation.created',
    status: 201,
  })
    .input(schemas.inviteSchema)
    .output(schemas.createdInvitationSchema)
    .handler(({ context, input }) => invite(context, input)),

  apiKeys: operation({
    method: 'GET',
    path: '/members/{id}/api-keys',
    summary: 'List the API keys that a member made',
    role: 'admin',
  })
    .input(schemas.listMemberKeysSchema)
    .output(z.object({ results: z.array(referenceSchema) }))
    .handler(({ context, input }) => listMemberKeys(context, input)),

  update: operation({
    method: 'PATCH',
    path: '/members/{id}',
    summary: "Change a member's role",
    description: 'A lower role deletes the API keys that they made and that can do more.',
    role: 'admin',
    audit: 'member.role_changed',
  })
    .input(schemas.updateMemberSchema)
    .output(schemas.memberSchema)
    .handler(({ context, input }) => changeRole(context, input)),

  delete: operation({
    method: 'DELETE',
    path: '/members/{id}',
    summary: 'Remove a member',
    description: 'Their conversations, their grants, and the invitations and API keys that they made go too.',
    role: 'admin',
    audit: 'member.removed',
    status: 204,
  })
    .input(schemas.removeMemberSchema)
    .handler(({ context, input }) => removeMember(context, input)),

  leave: operation({
    method: 'DELETE',
    path: '/viewer/membership',
    summary: 'Leave the organization',
    description: 'For a signed-in member, not for an API key.',
    role: 'member',
    audit: 'member.left',
    status: 204,
  }).handler(({ context }) => leaveOrganization(context)),
};

export const invitations = {
  list: operation({ method: 'GET', path: '/invitations', summary: 'List open invitations', role: 'admin' })
    .input(pageInputSchema)
    .output(pageOf(schemas.invitationSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listInvitations(context, input))),

  delete: operation({
    method: 'DELETE',
    path: '/invitations/{id}',
    summary: 'Revoke an invitation',
    role: 'admin',
    audit: 'invitation.revoked',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => revokeInvitation(context, input.id)),
};
