import { z } from 'zod';
import { createApiKey, deleteApiKey, listApiKeys } from '@/lib/features/api-keys/manage';
import {
  apiKeySchema,
  createApiKeySchema,
  createdApiKeySchema,
  listApiKeysSchema,
} from '@/lib/features/api-keys/schemas';
import { getAuditEvent } from '@/lib/features/audit/get';
import { auditChoices, listAuditEvents } from '@/lib/features/audit/list';
import { auditChoicesSchema, auditEventSchema, listAuditEventsSchema } from '@/lib/features/audit/schemas';
import { unlinkIdentity } from '@/lib/features/members/oidc';
import { getOrganization, getViewer, updateOrganization } from '@/lib/features/members/organization';
import { changePassword } from '@/lib/features/members/passwords';
import * as schemas from '@/lib/features/members/schemas';
import { switchOrganization } from '@/lib/features/members/sessions';
import { byIdSchema, idSchema, pageOf } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';

const FOR_MEMBERS = 'For a signed-in member, not for an API key.';

export const viewer = {
  get: operation({ method: 'GET', path: '/viewer', summary: 'Who is calling', role: 'member' })
    .output(schemas.viewerSchema)
    .handler(({ context }) => getViewer(context)),

  switchOrganization: operation({
    method: 'POST',
    path: '/viewer/organization',
    summary: 'Switch organization',
    description: FOR_MEMBERS,
    role: 'member',
    fromAnyTab: true,
    status: 204,
  })
    .input(z.object({ organizationId: idSchema }))
    .handler(({ context, input }) => switchOrganization(context, input.organizationId)),

  changePassword: operation({
    method: 'POST',
    path: '/viewer/password',
    summary: 'Change your password',
    description: FOR_MEMBERS,
    role: 'member',
    status: 204,
  })
    .input(schemas.changePasswordSchema)
    .handler(({ context, input }) => changePassword(context, input)),

  unlinkSingleSignOn: operation({
    method: 'DELETE',
    path: '/viewer/single-sign-on',
    summary: 'Stop signing in through the OpenID provider',
    description: FOR_MEMBERS,
    role: 'member',
    status: 204,
  }).handler(({ context }) => unlinkIdentity(context)),
};

export const organization = {
  get: operation({ method: 'GET', path: '/organization', summary: 'Get the organization', role: 'member' })
    .output(schemas.organizationSchema)
    .handler(({ context }) => getOrganization(context)),

  update: operation({
    method: 'PATCH',
    path: '/organization',
    summary: 'Change the organization',
    role: 'owner',
    audit: 'organization.updated',
  })
    .input(schemas.updateOrganizationSchema)
    .output(schemas.organizationSchema)
    .handler(({ context, input }) => updateOrganization(context, input)),
};

export const apiKeys = {
  list: operation({ method: 'GET', path: '/api-keys', summary: 'List API keys', role: 'admin' })
    .input(listApiKeysSchema)
    .output(pageOf(apiKeySchema))
    .handler(async ({ context, input }) => paginate(context, input, await listApiKeys(context, input))),

  create: operation({
    method: 'POST',
    path: '/api-keys',
    summary: 'Make an API key',
    role: 'admin',
    audit: 'api_key.created',
    status: 201,
  })
    .input(createApiKeySchema)
    .output(createdApiKeySchema)
    .handler(({ context, input }) => createApiKey(context, input)),

  delete: operation({
    method: 'DELETE',
    path: '/api-keys/{id}',
    summary: 'Delete an API key',
    role: 'admin',
    audit: 'api_key.deleted',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => deleteApiKey(context, input.id)),
};

export const auditEvents = {
  list: operation({ method: 'GET', path: '/audit-events', summary: 'List audit events', role: 'admin' })
    .input(listAuditEventsSchema)
    .output(pageOf(auditEventSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listAuditEvents(context, input))),

  choices: operation({
    method: 'GET',
    path: '/audit-events/choices',
    summary: 'List the actions and actors in the trail',
    role: 'admin',
  })
    .output(auditChoicesSchema)
    .handler(({ context }) => auditChoices(context)),

  get: operation({ method: 'GET', path: '/audit-events/{id}', summary: 'Get an audit event', role: 'admin' })
    .input(byIdSchema)
    .output(auditEventSchema)
    .handler(({ context, input }) => getAuditEvent(context, input.id)),
};
