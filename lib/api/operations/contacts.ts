import {
  deleteCredential,
  listCredentials,
  saveCredential,
  setUpContact,
} from '@/lib/features/contacts/credentials';
import {
  createContact,
  eraseContact,
  getContact,
  listContacts,
  updateContact,
} from '@/lib/features/contacts/manage';
import * as schemas from '@/lib/features/contacts/schemas';
import { byIdSchema, pageOf } from '@/lib/features/schemas';
import { issueContactToken, signOutEverywhere } from '@/lib/features/widget/contact-tokens';
import { operation } from '../operation';
import { paginate } from '../paginate';

const CREDENTIALS = '/contacts/{id}/mcp-credentials';

export const contacts = {
  list: operation({ method: 'GET', path: '/contacts', summary: 'List contacts', role: 'admin' })
    .input(schemas.listContactsSchema)
    .output(pageOf(schemas.contactSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listContacts(context, input))),

  create: operation({
    method: 'POST',
    path: '/contacts',
    summary: 'Add a contact',
    role: 'admin',
    audit: 'contact.created',
    status: 201,
  })
    .input(schemas.createContactSchema)
    .output(schemas.contactSchema)
    .handler(({ context, input }) => createContact(context, input)),

  get: operation({ method: 'GET', path: '/contacts/{id}', summary: 'Get a contact', role: 'admin' })
    .input(byIdSchema)
    .output(schemas.contactSchema)
    .handler(({ context, input }) => getContact(context, input.id)),

  update: operation({
    method: 'PATCH',
    path: '/contacts/{id}',
    summary: 'Change a contact',
    role: 'admin',
    audit: 'contact.updated',
  })
    .input(schemas.updateContactSchema)
    .output(schemas.contactSchema)
    .handler(({ context, input }) => updateContact(context, input)),

  delete: operation({
    method: 'DELETE',
    path: '/contacts/{id}',
    summary: 'Erase a contact',
    description: 'Deletes its credentials, grants and conversations, and empties its executions.',
    role: 'admin',
    audit: 'contact.erased',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => eraseContact(context, input.id)),

  setup: operation({
    method: 'POST',
    path: '/setup-contact-credentials',
    summary: 'Add or update a contact and its credentials at once',
    role: 'admin',
    audit: 'contact.set_up',
  })
    .input(schemas.setupContactSchema)
    .output(schemas.contactSessionSchema)
    .handler(({ context, input }) => setUpContact(context, input)),

  widgetToken: operation({
    method: 'POST',
    path: '/contacts/{id}/widget-token',
    summary: 'Get a new widget token for a contact',
    role: 'admin',
    audit: 'contact.token_issued',
  })
    .input(schemas.widgetTokenSchema)
    .output(schemas.contactSessionSchema)
    .handler(({ context, input }) => issueContactToken(context, input)),

  signOut: operation({
    method: 'POST',
    path: '/contacts/{id}/sign-out',
    summary: 'Sign a contact out of the widget everywhere',
    description: 'Ends all of its widget tokens. Its credentials, grants and conversations stay.',
    role: 'admin',
    audit: 'contact.signed_out',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => signOutEverywhere(context, input.id)),
};

export const credentials = {
  list: operation({
    method: 'GET',
    path: CREDENTIALS,
    summary: "List a contact's credentials",
    role: 'admin',
  })
    .input(schemas.listCredentialsSchema)
    .output(pageOf(schemas.credentialSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listCredentials(context, input))),

  save: operation({
    method: 'POST',
    path: CREDENTIALS,
    summary: 'Add or replace a credential',
    role: 'admin',
    audit: 'credential.saved',
    status: 201,
  })
    .input(schemas.saveCredentialSchema)
    .output(schemas.credentialSchema)
    .handler(({ context, input }) => saveCredential(context, input)),

  update: operation({
    method: 'PATCH',
    path: `${CREDENTIALS}/{toolId}`,
    summary: 'Change a credential',
    role: 'admin',
    audit: 'credential.saved',
  })
    .input(schemas.saveCredentialSchema)
    .output(schemas.credentialSchema)
    .handler(({ context, input }) => saveCredential(context, input, { mustExist: true })),

  delete: operation({
    method: 'DELETE',
    path: `${CREDENTIALS}/{toolId}`,
    summary: 'Delete a credential',
    role: 'admin',
    audit: 'credential.deleted',
    status: 204,
  })
    .input(schemas.credentialAddressSchema)
    .handler(({ context, input }) => deleteCredential(context, input.id, input.toolId)),
};
