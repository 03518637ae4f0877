import type { CreateConversationInput } from '@/lib/chat/schemas';
import { api } from '@/lib/console/api';
import { leaveIfSignedOut } from '@/lib/console/query-client';
import { apiBackend } from './api-backend';
import type { ChatBackend } from './backend';

/** The chat of a signed-in member with one agent. */
export function consoleBackend(start: CreateConversationInput): ChatBackend {
  const backend = apiBackend(api, start);
  return {
    ...backend,
    // Every failed request is followed by a load, so this one place notices an expired session.
    load: (id, signal) =>
      backend.load(id, signal).catch((error: unknown) => {
        leaveIfSignedOut(error);
        throw error;
      }),
  };
}
