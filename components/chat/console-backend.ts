import { fileBackend } from '@/components/attachments/file-backend';
import type { CreateConversationInput } from '@/lib/chat/schemas';
import { api } from '@/lib/console/api';
import { leaveIfSignedOut } from '@/lib/console/query-client';
import type { ChatBackend } from './backend';

/** The chat of a signed-in member with one agent. */
export function consoleBackend(start: CreateConversationInput): ChatBackend {
  const { conversations, cards } = api;
  return {
    create: () => conversations.create(start),
    async load(id, signal) {
      try {
        return await conversations.get({ id }, { signal });
      } catch (error) {
        // Every failed request is followed by a load, so this one place notices an expired session.
        leaveIfSignedOut(error);
        throw error;
      }
    },
    send: (id, content, signal, attachments) => conversations.send({ id, content, attachments }, { signal }),
    runCommand: (id, command, signal) => conversations.runCommand({ id, ...command }, { signal }),
    decide: (id, pendingId, answer, signal) => conversations.decide({ id, pendingId, ...answer }, { signal }),
    watch: (id, signal) => conversations.watch({ id }, { signal }),
    stop: (id) => conversations.stop({ id }),
    authorize: async (toolId) =>
      (await api.grants.authorize({ id: toolId, contactId: start.contactId ?? undefined, handOver: 'popup' }))
        .url,
    files: fileBackend(api.attachments),
    cards: (id) => ({
      loadHtml: async (callId) => (await cards.html({ id, callId })).html,
      loadSandbox: (callId) => cards.sandbox({ id, callId }),
      callTool: async (callId, call, signal) =>
        (await cards.call({ id, callId, ...call }, { signal })).result,
      readResource: (callId, uri) => cards.readResource({ id, callId, uri }),
      setContext: (callId, { content, structuredContent }) =>
        cards.setContext({ id, callId, content, structuredContent }),
    }),
  };
}
