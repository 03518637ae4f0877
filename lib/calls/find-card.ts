import { cardFrom, cardUriOf, embeddedCard, unreadableCard } from '@/lib/mcp/cards';
import { McpFailure } from '@/lib/mcp/failure';
import type { CallResult, CardResource } from '@/lib/mcp/types';
import type { CatalogEntry } from './types';
import type { Visit } from './upstreams';

/** The result's link wins over the definition's, and an embedded copy over reading it in the same session. */
export async function findCard(
  entry: CatalogEntry,
  result: CallResult,
  visit: Visit,
): Promise<CardResource | undefined> {
  const uri = cardUriOf(result._meta) ?? entry.cardUri;
  if (!uri) return undefined;
  const embedded = embeddedCard(result, uri);
  if (embedded) return cardFrom(uri, embedded);
  const { secrecy } = visit.identity;
  try {
    const { contents } = await visit.inSession((session) => session.readResource(uri));
    return secrecy().result.value(cardFrom(uri, contents.find((copy) => copy.uri === uri) ?? contents[0]));
  } catch (error) {
    // The call has its result by now, and nothing about its card may take that away.
    return unreadableCard(
      uri,
      error instanceof McpFailure ? error.explain(secrecy().log.text) : 'Reading the card was interrupted.',
    );
  }
}
