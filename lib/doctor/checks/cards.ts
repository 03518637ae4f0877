import { z } from 'zod';
import { cardUriOf } from '@/lib/mcp/cards';
import type { CallResult, ServerToolDefinition } from '@/lib/mcp/types';
import type { CardEvidence } from '../evidence/cards';
import type { Evidence } from '../evidence/gather';
import { CARD_MIME_TYPE, CARD_REVISION, UI_EXTENSION } from '../evidence/greeting';
import { flatMapInSteps } from '../steps';
import { isAllowed, loadsIn, type Load } from './card-loads';
import {
  failure,
  NOT_REACHED,
  unseen,
  warning,
  type CheckId,
  type Checks,
  type Fault,
  type Outcome,
  type Verdict,
} from './check';
import { notCalled } from './results';

const nestedLinkSchema = z.object({ ui: z.object({ resourceUri: z.unknown() }) });
const advertisingSchema = z.object({ extensions: z.object({ [UI_EXTENSION]: z.looseObject({}) }) });

/** Both spellings of the link, whatever they hold. */
function linksOf({ _meta }: ServerToolDefinition): unknown[] {
  return [nestedLinkSchema.safeParse(_meta).data?.ui.resourceUri, _meta?.['ui/resourceUri']].filter(
    (link) => link != null,
  );
}

function withCards<Id extends CheckId>(
  check: (cards: CardEvidence[], evidence: Evidence) => Verdict<Id>,
): (evidence: Evidence) => Verdict<Id> {
  return (evidence) => {
    const { cards, listing } = evidence;
    if (!cards) return unseen(evidence);
    if (cards.length > 0) return check(cards, evidence);
    return listing?.definitions.some((definition) => linksOf(definition).length > 0)
      ? NOT_REACHED
      : { skipped: 'noCards' };
  };
}

function withCardResult<Id extends CheckId>(
  check: (result: CallResult, subject: string, card: CardEvidence) => Outcome<Id>,
): (evidence: Evidence) => Verdict<Id> {
  return withCards<Id>((cards, evidence) => {
    const { call } = evidence;
    if (!call || !('result' in call) || call.result.isError) return notCalled(evidence);
    const uri = cardUriOf(call.result._meta) ?? cardUriOf(call.definition?._meta);
    const card = cards.find((each) => each.uri === uri);
    return card ? check(call.result, call.name, card) : { skipped: 'calledHasNoCard' };
  });
}

function judgeLoad({ kind, url }: Load, allowed: string[]): Fault<'blocked' | 'relative' | 'frame'>[] {
  const origin = URL.parse(url.startsWith('//') ? `https:${url}` : url)?.origin;
  const fault = kind === 'code' ? failure : warning;
  if (!origin || origin === 'null') return fault('relative', { detail: url.split(/[?#]/)[0] });
  if (kind === 'frame') return warning('frame', { values: { origin } });
  return isAllowed(origin, allowed) ? [] : fault('blocked', { values: { origin, kind } });
}

export const cardChecks = {
  card_revision: withCards<'card_revision'>((_cards, { asUsed }) => {
    const values = { revision: asUsed?.opened.value?.revision ?? '', needed: CARD_REVISION };
    return values.revision >= CARD_REVISION ? { passed: values } : warning('old', { values });
  }),

  card_capability: withCards<'card_capability'>((_cards, { asUsed, protocol }) => {
    const verdict = asUsed?.opened.value?.verdict;
    const answer = verdict?.kind === 'modern' ? verdict.discover : protocol?.answer;
    if (!answer) return NOT_REACHED;
    return advertisingSchema.safeParse(answer.capabilities).success ? [] : warning('missing');
  }),

  card_link(evidence) {
    if (!evidence.listing) return unseen(evidence);
    const linking = evidence.listing.definitions.filter((definition) => linksOf(definition).length > 0);
    if (linking.length === 0) return { skipped: evidence.cards?.length ? 'linkedByResult' : 'noCards' };
    return linking.flatMap((definition): Fault<'invalid' | 'oneKey' | 'differ'>[] => {
      const links = linksOf(definition);
      const facts = {
        subject: definition.name,
        detail: links.map((link) => JSON.stringify(link)).join(', '),
      };
      if (!cardUriOf(definition._meta)) return failure('invalid', facts);
      if (links.length === 2) return links[0] === links[1] ? [] : warning('differ', facts);
      const key = definition._meta?.['ui/resourceUri'] ? '_meta.ui.resourceUri' : '_meta["ui/resourceUri"]';
      return warning('oneKey', { subject: definition.name, values: { key } });
    });
  },

  card_resource: withCards<'card_resource'>((cards, { unreadCards }) => {
    const faults = cards.flatMap(
      ({ uri: subject, read, embedded }): Fault<'unreadable' | 'onlyEmbedded'>[] => {
        const { error } = embedded ?? read;
        if (error) return failure('unreadable', { subject, detail: error });
        return read.error ? warning('onlyEmbedded', { subject, detail: read.error }) : [];
      },
    );
    return faults.length > 0 ? faults : { passed: { count: cards.length, unread: unreadCards ?? 0 } };
  }),

  card_mime_type: withCards<'card_mime_type'>((cards) => {
    const copies = cards.flatMap(({ read, embedded }) =>
      [read, embedded].flatMap((copy) => (copy?.html ? copy : [])),
    );
    if (copies.length === 0) return NOT_REACHED;
    return copies
      .filter(({ mimeType }) => mimeType !== CARD_MIME_TYPE)
      .flatMap(({ uri, mimeType = null }) =>
        warning('wrong', { subject: uri, detail: `mimeType: ${JSON.stringify(mimeType)}` }),
      );
  }),

  card_origins: withCards<'card_origins'>(function* (cards, { patient }) {
    const allowed = patient.registry.cspAllowedOrigins ?? [];
    const shown = cards.map(({ read, embedded }) => embedded ?? read).filter(({ html }) => html);
    if (shown.length === 0) return NOT_REACHED;
    const faults: Fault<'blocked' | 'relative' | 'frame' | 'requested'>[][] = [];
    for (const { uri: subject, html, requestedOrigins } of shown) {
      const blocked = yield* flatMapInSteps(yield* loadsIn(html ?? ''), (load) =>
        judgeLoad(load, allowed).map((fault) => ({ ...fault, subject })),
      );
      const named = [...allowed, ...blocked.map(({ values }) => String(values?.['origin']))];
      const asked = yield* flatMapInSteps(requestedOrigins, (origin) =>
        isAllowed(origin.replace(/\/$/, ''), named)
          ? []
          : warning('requested', { subject, values: { origin } }),
      );
      faults.push(blocked, asked);
    }
    return faults.flat();
  }),

  card_embedded: withCardResult<'card_embedded'>((_result, subject, { embedded }) =>
    embedded ? [] : warning('missing', { subject }),
  ),

  card_text: withCardResult<'card_text'>(({ content }, subject) =>
    content.some((block) => block.type === 'text' && block.text.trim())
      ? []
      : warning('missing', { subject }),
  ),

  card_data: withCardResult<'card_data'>(({ structuredContent }, subject) =>
    structuredContent == null ? warning('missing', { subject }) : [],
  ),
} satisfies Checks;
