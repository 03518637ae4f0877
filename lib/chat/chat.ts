import type { Runtime } from '@/lib/features/runtime';
import type { Reply } from './reply';

/** A conversation, and who is acting in it. */
export interface Chat {
  runtime: Runtime;
  organizationId: string;
  actorId: string;
  agentId: string;
  conversationId: string;
}

/** A reply at work. */
export interface Run {
  chat: Chat;
  reply: Reply;
  signal: AbortSignal;
  /** The most that results may take of the model's context window, in tokens. */
  outputBudget: number;
}
