import type { Part } from '@/lib/chat/schemas';
import type { CardCall } from './types';

function hasCard(part: Part): part is CardCall {
  return part.type === 'call' && part.card !== undefined && part.result !== undefined && !part.result.isError;
}

/** The latest call for each tool and resource, under a key that stays the same for later calls. */
export function shownCards(parts: Part[]): [key: string, call: CardCall][] {
  return [...new Map(parts.filter(hasCard).map((call) => [`${call.toolId} ${call.card.uri}`, call]))];
}
