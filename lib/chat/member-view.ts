import { roleCovers } from '@/lib/features/members/roles';
import type { Actor } from '@/lib/features/scope';
import { isPatchbayError, PatchbayError, type ErrorCode } from '@/lib/platform/errors';
import type { CallPart, ChatEvent, Message, Part } from './schemas';

const FAILED = 'This did not work. Try again later, or ask an admin.';
const FAILED_FOR_GUEST = 'This did not work. Try again later.';
const MAY_HAVE_RUN = 'No answer came, so this may or may not have been done. Check before you repeat it.';
const CARD_UNREADABLE = 'The server did not supply it.';

/** Their messages quote servers and name addresses and settings. */
const PLAIN_REASONS: Partial<Record<ErrorCode, string>> = {
  URL_NOT_ALLOWED: FAILED,
  UPSTREAM_FAILED: FAILED,
  UPSTREAM_TIMEOUT: 'The server did not answer in time.',
  AUTHORIZATION_REQUIRED: 'The account behind this tool has to be connected again.',
};

const seesInternals = ({ role }: Actor): boolean => roleCovers(role, 'tester');

/** Named one by one, so that a field that is added later stays out until it is named here. */
const KEPT = [
  'type',
  'id',
  'toolId',
  'toolName',
  'serverToolName',
  'arguments',
  'isStandIn',
  'state',
  'questions',
  'progress',
  'resultCut',
  'durationMs',
  'mayHaveRun',
] as const;

function plainCall({ guest }: Actor, call: CallPart): CallPart {
  const { state, mayHaveRun } = call;
  const card = guest?.showsCards === false ? undefined : call.card;
  const failed = guest ? FAILED_FOR_GUEST : FAILED;
  return {
    ...(Object.fromEntries(KEPT.map((field) => [field, call[field]])) as Pick<
      CallPart,
      (typeof KEPT)[number]
    >),
    // The SDKs put an exception's message there, with whatever hosts or queries it names.
    result: guest && call.result?.isError ? { isError: true, content: [] } : call.result,
    error: state === 'failed' ? (mayHaveRun ? MAY_HAVE_RUN : failed) : call.error,
    card: card && { ...card, error: card.error && CARD_UNREADABLE, requestedOrigins: [] },
  };
}

function plainPart(actor: Actor, part: Part): Part {
  if (part.type === 'notice') return { type: 'notice', kind: part.kind, subject: part.subject };
  return part.type === 'call' ? plainCall(actor, part) : part;
}

/** Below the role `tester`, a message has no headers, no wire messages and only plain reasons. */
export function messageFor(actor: Actor, message: Message): Message {
  return seesInternals(actor)
    ? message
    : { ...message, parts: message.parts.map((part) => plainPart(actor, part)) };
}

export function eventsFor(actor: Actor, events: AsyncGenerator<ChatEvent>): AsyncGenerator<ChatEvent> {
  if (seesInternals(actor)) return events;
  return (async function* () {
    for await (const event of events) {
      if (event.type === 'message') yield { ...event, message: messageFor(actor, event.message) };
      else yield event.type === 'part' ? { ...event, part: plainPart(actor, event.part) } : event;
    }
  })();
}

export async function withPlainErrors<Result>(actor: Actor, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    // A guest's errors are all made plain where operations end.
    if (seesInternals(actor) || actor.guest || !isPatchbayError(error)) throw error;
    const reason = error.data?.['outcome'] === 'unknown' ? MAY_HAVE_RUN : PLAIN_REASONS[error.code];
    throw reason ? new PatchbayError(error.code, reason) : error;
  }
}
