import { confirmAuthorization, startAuthorization } from '@/lib/features/grants/authorize';
import { deleteGrant, revokeAuthorization } from '@/lib/features/grants/disconnect';
import { planAuthorization, resetRegistration } from '@/lib/features/grants/plan';
import {
  listContactConnectors,
  listContactGrants,
  listOwnConnectors,
  listToolGrants,
} from '@/lib/features/grants/read';
import * as schemas from '@/lib/features/grants/schemas';
import { byIdSchema, pageInputSchema, pageOf } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';

const OWN_OR_ADMIN =
  'Any member may do this for their own grant on a `member` tool. Everything else takes `admin`.';

export const grants = {
  authorize: operation({
    method: 'POST',
    path: '/tools/{id}/authorize',
    summary: 'Start an OAuth authorization',
    description: `Answers a link that lasts 10 minutes. ${OWN_OR_ADMIN}`,
    role: 'member',
    widget: 'call',
    audit: 'grant.requested',
  })
    .input(schemas.startAuthorizationSchema)
    .output(schemas.authorizationSchema)
    .handler(({ context, input }) => startAuthorization(context, input)),

  confirm: operation({
    method: 'POST',
    path: '/tools/{id}/authorize/confirm',
    summary: 'Activate a grant with the code from the callback page',
    description: `Take the code only from the person that the link was made for. ${OWN_OR_ADMIN}`,
    role: 'member',
    audit: 'grant.created',
  })
    .input(schemas.confirmAuthorizationSchema)
    .output(schemas.grantSchema)
    .handler(({ context, input }) => confirmAuthorization(context, input)),

  revoke: operation({
    method: 'DELETE',
    path: '/tools/{id}/authorize',
    summary: 'Revoke a grant',
    description: `\`contactId\` may be in the body or in the query. ${OWN_OR_ADMIN}`,
    role: 'member',
    audit: 'grant.revoked',
    status: 204,
  })
    .input(schemas.holderAddressSchema)
    .handler(({ context, input }) => revokeAuthorization(context, input)),

  plan: operation({
    method: 'GET',
    path: '/tools/{id}/authorize/plan',
    summary: 'See what an authorization would ask for',
    role: 'admin',
  })
    .input(byIdSchema)
    .output(schemas.authorizationPlanSchema)
    .handler(({ context, input }) => planAuthorization(context, input.id)),

  resetRegistration: operation({
    method: 'DELETE',
    path: '/tools/{id}/authorize/registration',
    summary: "Forget the client that Patchbay registered at the tool's authorization server",
    description: "The next authorization registers a new one. A registry entry's client is never touched.",
    role: 'admin',
    audit: 'grant.registration_reset',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => resetRegistration(context, input.id)),

  ofTool: operation({
    method: 'GET',
    path: '/tools/{id}/grants',
    summary: "List a tool's grants",
    role: 'admin',
  })
    .input(schemas.listGrantsSchema)
    .output(pageOf(schemas.grantSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listToolGrants(context, input))),

  delete: operation({
    method: 'DELETE',
    path: '/tools/{id}/grants/{holderId}',
    summary: "Revoke any holder's grant",
    role: 'admin',
    audit: 'grant.revoked',
    status: 204,
  })
    .input(schemas.grantAddressSchema)
    .handler(({ context, input }) => deleteGrant(context, input.id, input.holderId)),

  ofContact: operation({
    method: 'GET',
    path: '/contacts/{id}/grants',
    summary: "List a contact's grants",
    role: 'admin',
  })
    .input(schemas.listGrantsSchema)
    .output(pageOf(schemas.grantSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listContactGrants(context, input))),

  contactConnectors: operation({
    method: 'GET',
    path: '/contacts/{id}/connectors',
    summary: 'List the tools that a contact can connect, each with their grant',
    role: 'admin',
  })
    .input(schemas.listGrantsSchema)
    .output(pageOf(schemas.connectorSchema))
    .handler(async ({ context, input }) =>
      paginate(context, input, await listContactConnectors(context, input)),
    ),

  connectors: operation({
    method: 'GET',
    path: '/connectors',
    summary: 'List the tools that the signed-in member can connect, each with their grant',
    description: 'An API key has none.',
    role: 'member',
  })
    .input(pageInputSchema)
    .output(pageOf(schemas.connectorSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listOwnConnectors(context, input))),
};
