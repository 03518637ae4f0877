type HeaderSet = Readonly<Record<string, string>>;

export const MASK = '••••';
const CONVERSATION_HEADER = 'X-Conversation-Id';

/** Later sets override earlier ones, whatever the letter case of the name. */
function mergeHeaders(...sets: HeaderSet[]): Record<string, string> {
  const byName = new Map(
    sets.flatMap((set) => Object.entries(set)).map((header) => [header[0].toLowerCase(), header]),
  );
  return Object.fromEntries(byName.values());
}

export function headersFor(
  toolHeaders: HeaderSet,
  conversationId: string | undefined,
): Record<string, string> {
  return mergeHeaders(conversationId ? { [CONVERSATION_HEADER]: conversationId } : {}, toolHeaders);
}

/** The mask is the same for every value, so it gives away neither a character nor a length. */
export function maskHeaders(headers: HeaderSet): Record<string, string> {
  return Object.fromEntries(Object.keys(headers).map((name) => [name, MASK]));
}
