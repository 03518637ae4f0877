import { listInboxConversations } from '@/lib/chat/conversations';
import { conversationSchema } from '@/lib/chat/schemas';
import { readExposure } from '@/lib/features/inboxes/exposure';
import { createInbox, deleteInbox, getInbox, listInboxes, updateInbox } from '@/lib/features/inboxes/manage';
import * as schemas from '@/lib/features/inboxes/schemas';
import { byIdSchema, pageOf } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';

const inboxes = {
  list: operation({ method: 'GET', path: '/inboxes', summary: 'List inboxes', role: 'admin' })
    .input(schemas.listInboxesSchema)
    .output(pageOf(schemas.inboxSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listInboxes(context, input))),

  create: operation({
    method: 'POST',
    path: '/inboxes',
    summary: 'Add an inbox',
    description: 'An inbox puts an agent on your sites, through the Web Chat widget.',
    role: 'admin',
    audit: 'inbox.created',
    status: 201,
  })
    .input(schemas.createInboxSchema)
    .output(schemas.inboxSchema)
    .handler(({ context, input }) => createInbox(context, input)),

  get: operation({ method: 'GET', path: '/inboxes/{id}', summary: 'Get an inbox', role: 'admin' })
    .input(byIdSchema)
    .output(schemas.inboxSchema)
    .handler(({ context, input }) => getInbox(context, input.id)),

  update: operation({
    method: 'PATCH',
    path: '/inboxes/{id}',
    summary: 'Change an inbox',
    description: 'With another agent, its earlier conversations can only be read.',
    role: 'admin',
    audit: 'inbox.updated',
  })
    .input(schemas.updateInboxSchema)
    .output(schemas.inboxSchema)
    .handler(({ context, input }) => updateInbox(context, input)),

  delete: operation({
    method: 'DELETE',
    path: '/inboxes/{id}',
    summary: 'Delete an inbox',
    description: "Deletes its anonymous visitors' conversations too. Contacts keep theirs.",
    role: 'admin',
    audit: 'inbox.deleted',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => deleteInbox(context, input.id)),

  conversations: operation({
    method: 'GET',
    path: '/inboxes/{id}/conversations',
    summary: "List an inbox's conversations",
    role: 'admin',
  })
    .input(schemas.listInboxConversationsSchema)
    .output(pageOf(conversationSchema))
    .handler(async ({ context, input }) =>
      paginate(context, input, await listInboxConversations(context, input)),
    ),

  exposure: operation({
    method: 'GET',
    path: '/agents/{id}/anonymous-access',
    summary: 'See what anonymous visitors could call through an agent',
    description: 'Read this before you set `allowsAnonymous` on an inbox.',
    role: 'admin',
  })
    .input(byIdSchema)
    .output(schemas.exposureSchema)
    .handler(({ context, input }) => readExposure(context, input.id)),
};

export const inboxOperations = { inboxes };
