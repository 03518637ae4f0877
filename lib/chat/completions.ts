import type { Scope } from '@/lib/features/scope';
import { fieldError, PatchbayError } from '@/lib/platform/errors';
import { stringifyExact } from '@/lib/platform/exact-json';
import { createConversation, openChat } from './conversations';
import { decide } from './decide';
import { loadSetting, requireModel } from './launch';
import type { ChatEvent, CompleteInput, Completion, DecideInput, Message, Part } from './schemas';
import { sendMessage } from './send';
import { callsIn } from './store/parts';

function ending(conversationId: string, status: Message['status'], parts: Part[]): Completion {
  const notices = parts.flatMap((part) =>
    part.type === 'notice' && part.kind !== 'tool_search' ? part : [],
  );
  if (status === 'failed') {
    const reason = notices.at(-1)?.detail ?? 'The reply was interrupted. Send the message again.';
    throw new PatchbayError('MODEL_FAILED', reason, { conversationId });
  }
  const pending = callsIn(parts, 'awaiting_approval').map((call) => ({
    id: call.id,
    kind: 'approve' as const,
    text: `Allow ${call.serverToolName} (${call.toolName}) with ${stringifyExact(call.arguments)}?`,
  }));
  return {
    conversationId,
    content: '',
    done: true,
    status,
    pending,
    notices: notices.map(({ type: _type, ...notice }) => notice),
  };
}

/** A reply for a channel that shows only text. */
async function* asCompletions(
  conversationId: string,
  events: AsyncGenerator<ChatEvent>,
): AsyncGenerator<Completion> {
  let parts: Part[] = [];
  let textIndex: number | undefined;
  for await (const event of events) {
    if (event.type === 'message') parts = event.message.parts;
    if (event.type === 'part') parts[event.index] = event.part;
    if (event.type === 'status') yield ending(conversationId, event.status, parts);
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
  const existing = input.conversation ? await openChat(scope, input.conversation) : null;
  if (existing && existing.agentId !== input.id) {
    throw fieldError(
      'conversation',
      'That conversation belongs to another agent. Leave it out to start a new one.',
    );
  }
  requireModel(setting);
  const chat = existing ?? (await openChat(scope, (await createConversation(scope, input.id)).id));
  return asCompletions(chat.conversationId, await sendMessage(chat, input.message.content));
}

export async function continueCompletion(
  scope: Scope,
  input: DecideInput,
): Promise<AsyncGenerator<Completion>> {
  return asCompletions(input.id, await decide(await openChat(scope, input.id), input));
}
