import type { FileBackend } from '@/components/attachments/file-backend';
import type { CardHost } from '@/components/cards/types';
import type { CallTrace, ChatEvent, Conversation, ConversationDetail } from '@/lib/chat/schemas';

export type ReplyStream = Promise<AsyncIterable<ChatEvent>>;

export interface Command {
  toolId: string;
  name: string;
  arguments: Record<string, unknown>;
}

/** To a call that waits. `code` finishes a connection. */
export interface Answer {
  accept: boolean;
  code?: string;
  /** The filled-in form that a server asked for. */
  values?: Record<string, unknown>;
  /** Leaves a server's question without saying no. */
  cancel?: boolean;
}

/** How a chat reaches its server. Whoever shows the chat supplies it. `id` is the conversation's. */
export interface ChatBackend {
  create: () => Promise<Conversation>;
  /** Leaves out the traces of calls. */
  load: (id: string, signal: AbortSignal) => Promise<ConversationDetail>;
  /** Asked only where a tester unfolds a call. */
  loadTrace: (id: string, callId: string) => Promise<CallTrace>;
  send: (id: string, content: string, signal: AbortSignal, attachments: string[]) => ReplyStream;
  runCommand: (id: string, command: Command, signal: AbortSignal) => ReplyStream;
  decide: (id: string, pendingId: string, answer: Answer, signal: AbortSignal) => ReplyStream;
  watch: (id: string, signal: AbortSignal) => ReplyStream;
  stop: (id: string) => Promise<unknown>;
  /** Answers the address at which the conversation's person signs in to a tool, in a popup. */
  authorize: (toolId: string, locale: string) => Promise<string>;
  files: FileBackend;
  cards: (id: string) => Omit<CardHost, 'offerMessage'>;
}
