import { z } from 'zod';
import {
  createException,
  deleteException,
  listExceptions,
  listSecureTools,
} from '@/lib/features/certificates/manage';
import { describeCertificate, parseCertificate } from '@/lib/features/certificates/parse';
import * as certificates from '@/lib/features/certificates/schemas';
import { createdInvitationSchema } from '@/lib/features/members/schemas';
import { createOrganization, inviteOwner, listOrganizations } from '@/lib/features/organizations/manage';
import * as schemas from '@/lib/features/organizations/schemas';
import { byIdSchema, pageInputSchema, pageOf } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';

const OPERATOR = { role: 'member', operatorOnly: true } as const;

export const organizations = {
  list: operation({ method: 'GET', path: '/organizations', summary: 'List all organizations', ...OPERATOR })
    .input(schemas.listOrganizationsSchema)
    .output(pageOf(schemas.organizationSummarySchema))
    .handler(async ({ context, input }) => paginate(context, input, await listOrganizations(context, input))),

  create: operation({
    method: 'POST',
    path: '/organizations',
    summary: 'Create an organization',
    ...OPERATOR,
    audit: 'organization.created',
    status: 201,
  })
    .input(schemas.createOrganizationSchema)
    .output(schemas.createdOrganizationSchema)
    .handler(({ context, input }) => createOrganization(context, input)),

  inviteOwner: operation({
    method: 'POST',
    path: '/organizations/{id}/owner-invitation',
    summary: "Invite an organization's first owner again",
    description: 'Possible until an owner has joined. The earlier link stops working.',
    ...OPERATOR,
    audit: 'invitation.created',
    status: 201,
  })
    .input(schemas.inviteOwnerSchema)
    .output(createdInvitationSchema)
    .handler(({ context, input }) => inviteOwner(context, input)),
};

export const certificateExceptions = {
  list: operation({
    method: 'GET',
    path: '/certificate-exceptions',
    summary: 'List certificate exceptions',
    ...OPERATOR,
  })
    .input(pageInputSchema)
    .output(pageOf(certificates.exceptionSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listExceptions(context, input))),

  create: operation({
    method: 'POST',
    path: '/certificate-exceptions',
    summary: 'Trust a certificate for one host or one tool',
    ...OPERATOR,
    audit: 'certificate_exception.created',
    status: 201,
  })
    .input(certificates.createExceptionSchema)
    .output(certificates.exceptionSchema)
    .handler(({ context, input }) => createException(context, input)),

  delete: operation({
    method: 'DELETE',
    path: '/certificate-exceptions/{id}',
    summary: 'Delete a certificate exception',
    description: 'Connections that were made under it are closed.',
    ...OPERATOR,
    audit: 'certificate_exception.deleted',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => deleteException(context, input.id)),

  inspect: operation({
    method: 'POST',
    path: '/certificate-exceptions/inspect',
    summary: 'Read a certificate without storing it',
    ...OPERATOR,
  })
    .input(certificates.inspectCertificateSchema)
    .output(certificates.certificateSchema)
    .handler(({ input }) => describeCertificate(parseCertificate(input.certificate))),

  tools: operation({
    method: 'GET',
    path: '/certificate-exceptions/tools',
    summary: 'List the tools of all organizations that use TLS',
    ...OPERATOR,
  })
    .output(z.object({ results: z.array(certificates.toolHostSchema) }))
    .handler(async ({ context }) => ({ results: await listSecureTools(context) })),
};
