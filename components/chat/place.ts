import { createSerializer, parseAsBoolean, parseAsString, type inferParserType } from 'nuqs/server';
import type { Conversation } from '@/lib/chat/schemas';

export const placeParams = {
  agent: parseAsString,
  conversation: parseAsString,
  contact: parseAsString,
  anonymous: parseAsBoolean.withDefault(false),
};

/** Which chat a page shows, and as whom. It lives in the URL. */
export type Place = inferParserType<typeof placeParams>;

export const hrefOf = createSerializer(placeParams);

export function placeOf({ id, agentId, contactId, isAnonymous }: Conversation): Place {
  return { agent: agentId, conversation: id, contact: contactId, anonymous: isAnonymous };
}
