import { cardFrom, cardUriOf, embeddedCard, unreadableCard } from '@/lib/mcp/cards';
import type { McpSession } from '@/lib/mcp/session';
import type { CallResult, CardResource, ServerToolDefinition } from '@/lib/mcp/types';
import type { Patient } from '../patient';
import { attempt } from './attempt';

/** Each may have 5 MB. */
const MOST_CARDS = 24;
const AT_ONCE = 4;

export interface CardCopy extends CardResource {
  mimeType?: string | undefined;
}

export interface CardEvidence {
  uri: string;
  read: CardCopy;
  /** The copy in the result of the call, which Patchbay prefers. */
  embedded: CardCopy | undefined;
}

async function readCard(patient: Patient, session: McpSession, uri: string): Promise<CardCopy> {
  const { value, failure } = await attempt(patient, session.readResource(uri));
  if (failure) return unreadableCard(uri, failure.explain(patient.secrecy().log.text));
  const contents = value.contents.find((copy) => copy.uri === uri) ?? value.contents[0];
  return { ...cardFrom(uri, contents), mimeType: contents?.mimeType };
}

/** Reads each card that the result or a definition links to, once, and counts those past the limit. */
export async function gatherCards(
  patient: Patient,
  session: McpSession,
  definitions: ServerToolDefinition[],
  result: CallResult | undefined,
): Promise<{ cards: CardEvidence[]; unreadCards: number }> {
  const called = definitions.find(({ name }) => name === patient.call?.name);
  const linked = [result, called, ...definitions].flatMap((linking) => cardUriOf(linking?._meta) ?? []);
  const uris = [...new Set(linked)];
  const waiting = uris.slice(0, MOST_CARDS);
  const cards: CardEvidence[] = [];
  while (waiting.length > 0) {
    const batch = waiting.splice(0, AT_ONCE).map(async (uri) => {
      const copy = result && embeddedCard(result, uri);
      const mimeType = (copy as { mimeType?: string } | undefined)?.mimeType;
      const card = {
        uri,
        read: await readCard(patient, session, uri),
        embedded: copy && { ...cardFrom(uri, copy), mimeType },
      };
      // One at a time, since all of them together would hold up other requests.
      return patient.secrecy().result.value(card);
    });
    cards.push(...(await Promise.all(batch)));
  }
  return { cards, unreadCards: uris.length - cards.length };
}
