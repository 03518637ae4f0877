import type { Scope } from '@/lib/features/scope';
import type { Person } from './person';
import type { Reply } from './reply';

/** A conversation, who is acting in it, and as whom. */
export interface Chat extends Scope, Person {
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
