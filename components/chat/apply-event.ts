import type { ChatEvent, Message } from '@/lib/chat/schemas';

function change(message: Message, event: Exclude<ChatEvent, { type: 'message' }>): Message {
  if (event.type === 'status') return { ...message, status: event.status };
  const parts = [...message.parts];
  const known = parts[event.index];
  parts[event.index] =
    event.type === 'part'
      ? event.part
      : { type: 'text', text: (known?.type === 'text' ? known.text : '') + event.delta };
  return { ...message, parts };
}

/** Messages that the event does not concern keep their identity, so that they are not drawn again. */
export function applyEvent(messages: Message[], event: ChatEvent): Message[] {
  if (event.type !== 'message') {
    return messages.map((message) => (message.id === event.messageId ? change(message, event) : message));
  }
  const index = messages.findIndex(({ id }) => id === event.message.id);
  return index === -1 ? [...messages, event.message] : messages.with(index, event.message);
}
