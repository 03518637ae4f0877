import type { Resumption } from '@/lib/calls/types';
import type { StepContent } from '../providers/step';
import type { CallPart, Message, Part, ServerQuestion } from '../schemas';

/** What only the server and the model need. It never leaves in an answer or an event. */
export interface Hidden {
  /** The model step that made the part. */
  step?: number;
  /** On a step's first part: the step as its provider wants it back, and whose format that is. */
  replay?: { origin: string; content: StepContent };
  /** The call as the model made it. */
  modelCall?: { id: string; name: string };
  /** What the model is told about the call. */
  output?: { text: string; isCut: boolean };
  /** The names that a search loaded. */
  loaded?: string[];
  /** The user has approved the call. That holds while it waits for a connection. */
  isApproved?: boolean;
  /** The files that its arguments name. */
  fileIds?: string[];
  /** While a server's questions are open: how to go on, with the answers so far, and its key for each question id. */
  resume?: Resumption & { keys: Record<string, string> };
  /** The user would not connect the call's tool. */
  isDeclined?: boolean;
  /** Of the server that supplied the card. A card may reach no other. */
  cardOrigin?: string;
  cardContext?: { text: string; setAt: number };
}

export type StoredPart = Part & { hidden?: Hidden };
export type StoredCall = CallPart & { hidden?: Hidden };

export interface StoredMessage extends Omit<Message, 'parts'> {
  organizationId: string;
  conversationId: string;
  position: number;
  parts: StoredPart[];
}

export function publicPart({ hidden: _hidden, ...part }: StoredPart): Part {
  return part;
}

export function publicMessage({ id, role, status, parts, createdAt }: StoredMessage): Message {
  return { id, role, status, parts: parts.map(publicPart), createdAt };
}

/** A call's id is its address, so finding it needs no search inside JSON. */
export function callIdOf(messageId: string, index: number): string {
  return `${messageId}-${index}`;
}

export function addressOf(callId: string): { messageId: string; position: number } {
  const [, messageId = '', position = '0'] = /^(.+)-(0|[1-9]\d{0,8})$/.exec(callId) ?? [];
  return { messageId, position: Number(position) };
}

export function callsIn(parts: readonly StoredPart[], ...states: CallPart['state'][]): StoredCall[] {
  return parts.filter((part): part is StoredCall => part.type === 'call' && states.includes(part.state));
}

export function waitingCallsIn(parts: readonly StoredPart[]): StoredCall[] {
  return callsIn(parts, 'awaiting_approval', 'awaiting_connection', 'awaiting_input');
}

export function openQuestionsOf({ state, questions = [] }: CallPart): ServerQuestion[] {
  return state === 'awaiting_input' ? questions.filter(({ outcome }) => !outcome) : [];
}

/** Each question has an id of its own, so that a repeated answer cannot land on the server's next question. */
export function questionIdOf(callId: string, index: number): string {
  return `${callId}-q${index}`;
}

export function callIdIn(pendingId: string): string {
  return pendingId.replace(/-q\d+$/, '');
}

export function findWaiting(parts: readonly StoredPart[], pendingId: string): StoredCall | undefined {
  return waitingCallsIn(parts).find((call) =>
    (call.state === 'awaiting_input' ? openQuestionsOf(call) : [call]).some(({ id }) => id === pendingId),
  );
}

/** A reply that the `/` form started has no model behind it. */
export function isCommandReply({ parts: [first] }: StoredMessage): boolean {
  return first?.type === 'call' && !first.hidden?.modelCall;
}
