import { fileBackend } from '@/components/attachments/file-backend';
import type { ApiClient } from '@/lib/api/router';
import type { CreateConversationInput } from '@/lib/chat/schemas';
import type { ChatBackend } from './backend';

/** A chat with one agent, as whoever the client speaks for. */
export function apiBackend(api: ApiClient, start: CreateConversationInput): ChatBackend {
  const { conversations, cards } = api;
  return {
    create: () => conversations.create(start),
    load: (id, signal) => conversations.get({ id, withTraces: false }, { signal }),
    loadTrace: (id, callId) => conversations.trace({ id, callId }),
    send: (id, content, signal, attachments) => conversations.send({ id, content, attachments }, { signal }),
    runCommand: (id, command, signal) => conversations.runCommand({ id, ...command }, { signal }),
    decide: (id, pendingId, answer, signal) => conversations.decide({ id, pendingId, ...answer }, { signal }),
    watch: (id, signal) => conversations.watch({ id }, { signal }),
    stop: (id) => conversations.stop({ id }),
    authorize: async (toolId, locale) =>
      (
        await api.grants.authorize({
          id: toolId,
          contactId: start.contactId ?? undefined,
          handOver: 'popup',
          locale,
        })
      ).url,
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
