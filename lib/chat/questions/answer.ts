import type { Answer } from '@/lib/mcp/questions';
import { fieldError } from '@/lib/platform/errors';
import type { Pending } from '../completion-schemas';
import type { DecideInput, ServerQuestion } from '../schemas';
import { openQuestionsOf, type StoredCall } from '../store/parts';
import { checkedValues } from './values';

function answerTo({ schema }: ServerQuestion, { accept, cancel, values }: DecideInput): Answer {
  if (!accept) return { action: cancel ? 'cancel' : 'decline' };
  if (cancel) throw fieldError('cancel', 'An answer cannot both accept and cancel. Leave `cancel` out.');
  if (schema) return { action: 'accept', content: checkedValues(schema, values ?? {}) };
  if (Object.keys(values ?? {}).length > 0) {
    throw fieldError('values', 'This question is a link and has no form. Leave `values` out.');
  }
  return { action: 'accept' };
}

/** The call with one more question answered. It runs again after the last. Throws for values that do not fit. */
export function withAnswer(call: StoredCall, input: DecideInput): StoredCall {
  const open = openQuestionsOf(call);
  const question = open.find(({ id }) => id === input.pendingId);
  const resume = call.hidden?.resume;
  const key = resume?.keys[input.pendingId];
  if (!question || !resume || key === undefined) throw new Error('The call does not ask this question.');
  const answer = answerTo(question, input);
  return {
    ...call,
    state: open.length > 1 ? 'awaiting_input' : 'running',
    questions: call.questions?.map((each) =>
      each === question ? { ...each, outcome: answer.action } : each,
    ),
    hidden: { ...call.hidden, resume: { ...resume, answers: { ...resume.answers, [key]: answer } } },
  };
}

/** The call's open questions, for a channel that shows only text. */
export function questionItems(call: StoredCall): Pending[] {
  return openQuestionsOf(call).map(({ id, message, schema, url, expiresAt }) => ({
    id,
    kind: 'elicit',
    toolId: call.toolId ?? undefined,
    text: `${call.toolName} asks${url ? ` you to open a page on ${new URL(url).host}` : ''}: ${message}`,
    schema,
    url,
    expiresAt,
  }));
}
