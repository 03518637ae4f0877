import { filesToSend } from '@/lib/features/attachments/attach';
import type { Scope } from '@/lib/features/scope';
import { fieldError, PatchbayError } from '@/lib/platform/errors';
import { stringifyExact } from '@/lib/platform/exact-json';
import { openChat } from './access';
import type { Chat } from './chat';
import type { CompleteInput, Completion, Pending } from './completion-schemas';
import { connectItem } from './connect';
import { createConversation } from './conversations';
import { decide } from './decide';
import { loadSetting, requireModel } from './launch';
import { askerFor } from './person';
import { questionItems } from './questions/answer';
import type { ChatEvent, DecideInput, Message, Part } from './schemas';
import { callsIn } from './store/parts';
import { sendMessageOrCode } from './typed-code';

async function pendingIn(chat: Chat, parts: Part[]): Promise<Pending[]> {
  const approvals = callsIn(parts, 'awaiting_approval').map((call) => ({
    id: call.id,
    kind: 'approve' as const,
    text: `Allow ${call.serverToolName} (${call.toolName}) with ${stringifyExact(call.arguments)}?`,
  }));
  const onePerTool = new Map(callsIn(parts, 'awaiting_connection').map((call) => [call.toolId, call]));
  const connections = await Promise.all([...onePerTool.values()].map((call) => connectItem(chat, call)));
  return [...connections, ...approvals, ...callsIn(parts, 'awaiting_input').flatMap(questionItems)];
}

async function ending(chat: Chat, status: Message['status'], parts: Part[]): Promise<Completion> {
  const { conversationId } = chat;
  const notices = parts.flatMap((part) =>
    part.type === 'notice' && part.kind !== 'tool_search' ? part : [],
  );
  if (status === 'failed') {
    const reason = notices.at(-1)?.detail ?? 'The reply was interrupted. Send the message again.';
    throw new PatchbayError('MODEL_FAILED', reason, { conversationId });
  }
  return {
    conversationId,
    content: '',
    done: true,
    status,
    pending: await pendingIn(chat, parts),
    notices: notices.map(({ type: _type, ...notice }) => notice),
  };
}

/** A reply for a channel that shows only text. */
async function* asCompletions(chat: Chat, events: AsyncGenerator<ChatEvent>): AsyncGenerator<Completion> {
  const { conversationId } = chat;
  let parts: Part[] = [];
  let textIndex: number | undefined;
  for await (const event of events) {
    if (event.type === 'message') parts = event.message.parts;
    if (event.type === 'part') parts[event.index] = event.part;
    if (event.type === 'status') yield await ending(chat, event.status, parts);
    if (event.type === 'text') {
      const gap = textIndex === undefined || textIndex === event.index ? '' : '\n\n';
      textIndex = event.index;
      yield { conversationId, content: gap + event.delta, done: false };
    }
  }
}

export async function joinCompletions(completions: AsyncGenerator<Completion>): Promise<Completion> {
  let content = '';
  for await (const completion of completions) {
    content += completion.content;
    if (completion.done) return { ...completion, content };
  }
  throw new Error('A reply ended without a status.');
}

export async function startCompletion(
  scope: Scope,
  input: CompleteInput,
): Promise<AsyncGenerator<Completion>> {
  const setting = await loadSetting({ ...scope, agentId: input.id });
  const { contact } = await askerFor(scope, input);
  const existing = input.conversation ? await openChat(scope, input.conversation) : null;
  if (existing && existing.agentId !== input.id) {
    throw fieldError(
      'conversation',
      'That conversation belongs to another agent. Leave it out to start a new one.',
    );
  }
  if (existing && contact && existing.contactId !== contact.id) {
    throw fieldError(
      'contactId',
      "That conversation is not this contact's. Leave `conversation` out to start a new one.",
    );
  }
  requireModel(setting);
  const { content, attachments } = input.message;
  // Before the conversation is made, so that a refusal leaves none behind.
  if (!existing) await filesToSend(scope.runtime.db, scope, attachments);
  const chat =
    existing ??
    (await openChat(
      scope,
      (await createConversation(scope, { agentId: input.id, contactId: contact?.id })).id,
    ));
  return asCompletions(chat, await sendMessageOrCode(chat, content, attachments));
}

export async function continueCompletion(
  scope: Scope,
  input: DecideInput,
): Promise<AsyncGenerator<Completion>> {
  const chat = await openChat(scope, input.id);
  return asCompletions(chat, await decide(chat, input));
}
