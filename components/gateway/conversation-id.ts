/** What a gateway client called its conversation, without the prefix of key and contact. */
export function clientsConversationId(conversationId: string): string | undefined {
  return /^key_\w+:\w*:(.+)$/.exec(conversationId)?.[1];
}
