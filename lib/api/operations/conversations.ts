import { eventIterator } from '@orpc/server';
import { openChat } from '@/lib/chat/access';
import { cardAddressSchema } from '@/lib/chat/card-schemas';
import {
  createConversation,
  deleteConversation,
  getConversation,
  listConversations,
  listChatAgents,
} from '@/lib/chat/conversations';
import { decide } from '@/lib/chat/decide';
import { watchConversation } from '@/lib/chat/follow';
import * as schemas from '@/lib/chat/schemas';
import { sendCommand } from '@/lib/chat/send';
import { stopReply } from '@/lib/chat/stop';
import { readTrace, withTraces } from '@/lib/chat/traces';
import { sendMessageOrCode } from '@/lib/chat/typed-code';
import { byIdSchema, pageInputSchema, pageOf } from '@/lib/features/schemas';
import { operation } from '../operation';
import { paginate } from '../paginate';

const events = eventIterator(schemas.chatEventSchema);
const STREAMS = 'Streams the reply until it ends or pauses. The reply goes on if the stream is dropped.';

export const conversations = {
  agents: operation({
    method: 'GET',
    path: '/chat/agents',
    summary: 'List the agents to chat with',
    role: 'member',
  })
    .input(pageInputSchema)
    .output(pageOf(schemas.chatAgentSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listChatAgents(context, input))),

  list: operation({
    method: 'GET',
    path: '/conversations',
    summary: 'List conversations',
    description: 'A member gets their own, and a key those that any key of the organization started.',
    role: 'member',
    widget: 'request',
  })
    .input(schemas.listConversationsSchema)
    .output(pageOf(schemas.conversationSchema))
    .handler(async ({ context, input }) => paginate(context, input, await listConversations(context, input))),

  create: operation({
    method: 'POST',
    path: '/conversations',
    summary: 'Start a conversation',
    description: 'As yourself, as a contact or as anonymous. That never changes afterwards.',
    role: 'member',
    widget: 'message',
    status: 201,
  })
    .input(schemas.createConversationSchema)
    .output(schemas.conversationSchema)
    .handler(({ context, input }) => createConversation(context, input)),

  get: operation({
    method: 'GET',
    path: '/conversations/{id}',
    summary: 'Get a conversation',
    role: 'member',
    widget: 'request',
  })
    .input(schemas.readConversationSchema)
    .output(schemas.conversationDetailSchema)
    .handler(async ({ context, input }) => {
      const conversation = await getConversation(context, input.id);
      return input.withTraces ? withTraces(context, conversation) : conversation;
    }),

  trace: operation({
    method: 'GET',
    path: '/conversations/{id}/calls/{callId}/trace',
    summary: "Get a call's masked headers and wire messages",
    role: 'tester',
  })
    .input(cardAddressSchema)
    .output(schemas.callTraceSchema)
    .handler(async ({ context, input }) =>
      readTrace(await openChat(context, input.id, 'read'), input.callId),
    ),

  delete: operation({
    method: 'DELETE',
    path: '/conversations/{id}',
    summary: 'Delete a conversation',
    role: 'member',
    widget: 'request',
    status: 204,
  })
    .input(byIdSchema)
    .handler(({ context, input }) => deleteConversation(context, input.id)),

  stop: operation({
    method: 'POST',
    path: '/conversations/{id}/stop',
    summary: 'Stop the reply',
    description: 'Cancels its running calls at their servers, and denies those that wait.',
    role: 'member',
    widget: 'request',
    status: 204,
  })
    .input(byIdSchema)
    .handler(async ({ context, input }) => stopReply(await openChat(context, input.id))),

  send: operation({
    method: 'POST',
    path: '/conversations/{id}/messages',
    summary: 'Send a message',
    description: STREAMS,
    role: 'member',
    widget: 'message',
  })
    .input(schemas.sendMessageSchema)
    .output(events)
    .handler(async ({ context, input }) =>
      sendMessageOrCode(await openChat(context, input.id), input.content, input.attachments),
    ),

  runCommand: operation({
    method: 'POST',
    path: '/conversations/{id}/commands',
    summary: 'Call a server tool without the model',
    description: STREAMS,
    role: 'tester',
  })
    .input(schemas.runCommandSchema)
    .output(events)
    .handler(async ({ context, input }) => sendCommand(await openChat(context, input.id), input)),

  decide: operation({
    method: 'POST',
    path: '/conversations/{id}/decisions/{pendingId}',
    summary: "Answer an approval, a connection or a server's question",
    description: STREAMS,
    role: 'member',
    widget: 'call',
  })
    .input(schemas.decideSchema)
    .output(events)
    .handler(async ({ context, input }) => decide(await openChat(context, input.id), input)),

  watch: operation({
    method: 'GET',
    path: '/conversations/{id}/events',
    summary: 'Follow the latest reply',
    description: 'Sends the latest message as it stands and, while it is being written, every change to it.',
    role: 'member',
    widget: 'request',
  })
    .input(byIdSchema)
    .output(events)
    .handler(async ({ context, input }) => watchConversation(await openChat(context, input.id, 'read'))),
};
