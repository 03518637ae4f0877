import { z } from 'zod';
import { UNASKED } from '@/lib/calls/dialogues';
import type { AskingCall, CallOutcome, CallRequest, Resumption } from '@/lib/calls/types';
import { NO_ANSWER, type Answer, type Question } from '@/lib/mcp/questions';
import { Stop, type StopSignal } from '@/lib/platform/abort';
import type { SecretPlace } from '@/lib/platform/keyring';
import { explainOutage } from '@/lib/platform/outage';
import type { Exchange } from './exchange';
import { answerSchema } from './in-flight';
import type { Params } from './messages';
import { CODES, RpcError } from './rpc-error';

const STATE_LIFE_MS = 60 * 60_000;
const MAX_ROUNDS = 50;

const answersSchema = z.record(z.string(), answerSchema).default({});

/** The state travels with the client, sealed to its key, its contact and this server tool. */
function placeOf({ key, agent, contact }: Exchange, { target, name }: CallRequest): SecretPlace {
  return { rowId: JSON.stringify([key.id, agent.id, contact?.id, target.id, name]), column: 'requestState' };
}

/** From revision 2026-07-28 on: the result that hands a server's questions to the client. */
export function printQuestions(
  exchange: Exchange,
  request: CallRequest,
  { questions, state }: AskingCall,
): string {
  const sealed = JSON.stringify({ state, endsAt: Date.now() + STATE_LIFE_MS });
  const askable = Object.entries(questions).filter(([, { mode }]) => exchange.modes.includes(mode));
  return JSON.stringify({
    resultType: 'input_required',
    inputRequests: Object.fromEntries(
      askable.map(([key, params]) => [key, { method: 'elicitation/create', params }]),
    ),
    requestState: exchange.runtime.keyring.seal(sealed, placeOf(exchange, request)),
  });
}

export function resumptionIn(
  exchange: Exchange,
  request: CallRequest,
  { requestState, inputResponses }: Params,
): Resumption | undefined {
  if (requestState === undefined && inputResponses === undefined) return undefined;
  const answers = answersSchema.safeParse(inputResponses).data;
  if (!answers) {
    throw new RpcError(
      CODES.invalidParams,
      'Each of inputResponses needs an action: accept, decline or cancel.',
    );
  }
  return {
    answers,
    state: requestState === undefined ? UNASKED : openState(exchange, request, requestState),
  };
}

function openState(exchange: Exchange, request: CallRequest, requestState: unknown): string {
  try {
    const sealed = exchange.runtime.keyring.open(requestState as string, placeOf(exchange, request));
    const { state, endsAt } = JSON.parse(sealed) as { state: string; endsAt: number };
    if (endsAt >= Date.now()) return state;
  } catch {
    // Refused below, like one that has expired.
  }
  throw new RpcError(
    CODES.invalidParams,
    'requestState is not of this call, or has expired. Start the call again.',
  );
}

/**
 * Takes a call to its end, asking in place. Without `ask`, it stops at the first questions that the client can take.
 * A question of a kind that it cannot take is cancelled.
 */
export async function converse(
  { runtime: { calls }, modes }: Exchange,
  request: CallRequest & { resume?: Resumption },
  ask?: (question: Question, signal: StopSignal) => Promise<Answer>,
): Promise<CallOutcome | AskingCall> {
  let step = await calls.converse(request);
  for (let round = 1; step.status === 'input_required'; round++) {
    const askable = Object.entries(step.questions).filter(([, { mode }]) => modes.includes(mode));
    if (!ask && askable.length > 0) break;
    if (round > MAX_ROUNDS) {
      calls.dismiss(step.state);
      throw new RpcError(
        CODES.internal,
        `The server has asked questions ${MAX_ROUNDS} times in one call, which is the limit. The call may have run.`,
      );
    }
    const answers: Resumption['answers'] = {};
    const moot = new Stop();
    const withdraw = (): void => moot.abort();
    void calls.whenEnded(step.state)?.then(withdraw);
    request.signal?.addEventListener('abort', withdraw);
    for (const [key, question] of askable) answers[key] = (await ask?.(question, moot)) ?? NO_ANSWER;
    request.signal?.removeEventListener('abort', withdraw);
    const { state } = step;
    step = await calls.converse({ ...request, resume: { state, answers } }).catch((error: unknown) => {
      // To this client it is still its first request, which did reach the server.
      calls.dismiss(state);
      throw explainOutage(error, 'unknown');
    });
  }
  return step;
}
