import type { AskingCall } from '@/lib/calls/types';
import type { Question } from '@/lib/mcp/questions';
import { cutToLength } from '../results/tokens';
import type { ServerQuestion } from '../schemas';
import { questionIdOf, type StoredCall } from '../store/parts';

const MAX_QUESTIONS = 50;
const MAX_MESSAGE_LENGTH = 4000;
const MAX_FORM_LENGTH = 100_000;
const MAX_URL_LENGTH = 8000;

/** Serialized, so its host is in punycode. Null unless it is a plain web address. */
function webAddress(text: string): string | null {
  const url = text.length <= MAX_URL_LENGTH && URL.canParse(text) ? new URL(text) : null;
  // "https://bank.example@other.example" reads as the one site and opens the other.
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url.href : null;
}

function faultOf(question: Question): string | null {
  if (question.mode === 'url') {
    return webAddress(question.url) ? null : 'a link that is not a plain http or https address';
  }
  return JSON.stringify(question.requestedSchema).length > MAX_FORM_LENGTH
    ? 'a form that is too large'
    : null;
}

/** Why these questions cannot be put to the user, if they cannot. */
export function whyNotAsked(call: StoredCall, { questions }: AskingCall): string | null {
  const asked = Object.values(questions);
  const total = asked.length + (call.questions?.length ?? 0);
  const fault =
    total > MAX_QUESTIONS
      ? `more than ${MAX_QUESTIONS} questions in one call`
      : asked.map(faultOf).find(Boolean);
  return fault ? `The server asked the user for input, but with ${fault}. The call was given up.` : null;
}

function shown(question: Question): Omit<ServerQuestion, 'id'> {
  const message = cutToLength(question.message, MAX_MESSAGE_LENGTH);
  return question.mode === 'url'
    ? { message, url: new URL(question.url).href }
    : { message, schema: question.requestedSchema };
}

/** The call as it waits for the answers. */
export function asking(call: StoredCall, { questions, state, heldUntil }: AskingCall): Partial<StoredCall> {
  const earlier = call.questions ?? [];
  const added = Object.entries(questions).map(([key, question], index) => ({
    key,
    question: { id: questionIdOf(call.id, earlier.length + index), ...shown(question), expiresAt: heldUntil },
  }));
  const keys = Object.fromEntries(added.map(({ key, question }) => [question.id, key]));
  return {
    state: 'awaiting_input',
    progress: undefined,
    questions: [...earlier, ...added.map(({ question }) => question)],
    hidden: { resume: { state, keys, answers: {} } },
  };
}
