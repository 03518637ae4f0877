import { setTimeout as sleep } from 'node:timers/promises';
import { McpFailure } from '@/lib/mcp/failure';
import { NO_ANSWER, Questions, type Answer, type Question } from '@/lib/mcp/questions';
import type { CallOptions } from '@/lib/mcp/session';
import type { CallResult } from '@/lib/mcp/types';
import type { CallRecord } from './call-record';
import { findCard } from './find-card';
import type { Identity } from './identity';
import type { AnsweredCall, AskingCall, CallRequest, CatalogEntry, Recorded } from './types';
import type { Visit } from './upstreams';

const IN_FLIGHT = 'The call was sent and no reply has been recorded. It may have run.';
const ASKING =
  'The server asked the user a question, and no reply has been recorded since. The call may have run.';
const MAX_ROUNDS = 10;
const BUSY_MS = 250;

/** For a caller that can put a server's questions to a person. */
export interface Dialogue {
  retry?: CallOptions['retry'];
  /** The server keeps the call open until this is answered. */
  hold: (question: Question, recorded: Recorded, identity: Identity) => Promise<Answer>;
  stateOf: (questions: Questions) => string;
}

export interface Sending {
  request: CallRequest;
  entry: CatalogEntry;
  visit: Visit;
  record: CallRecord;
  dialogue: Dialogue | undefined;
}

/** Sends a permitted call, and records what the server answered. */
export async function send(sending: Sending): Promise<AnsweredCall | AskingCall> {
  const { request, entry, visit, record, dialogue } = sending;
  const { signal, onProgress } = request;
  // Recorded before it is sent, so that a crash leaves a row that says the outcome is unknown.
  if (!entry.safeToResend || record.isLogFailing) await record.writeUnfinished(IN_FLIGHT);

  const options: CallOptions = {
    signal,
    tap: record.tap,
    traceparent: request.traceparent,
    retry: dialogue?.retry,
    onProgress: onProgress && ((progress) => onProgress(record.secrecy.result.value(progress))),
    onQuestion:
      dialogue &&
      (async (question) =>
        dialogue.hold(
          record.secrecy.result.value(question),
          await record.writeUnfinished(ASKING, 'unknown'),
          record.identity,
        )),
  };
  for (let round = 1; ; round++) {
    const answer = await visit.inSession((session) => session.call(entry.listed, record.arguments, options));
    if (!(answer instanceof Questions)) return answered(sending, answer);

    const keys = Object.keys(answer.asked);
    if (dialogue && keys.length > 0) {
      const questions = record.secrecy.result.value(answer.asked);
      const recorded = await record.write('input_required', { output: { questions } });
      return { status: 'input_required', questions, state: dialogue.stateOf(answer), ...recorded };
    }
    if (answer.isError || round === MAX_ROUNDS) throw unanswerable(request, answer);
    // With no question, the server only wants to be asked again.
    if (keys.length === 0) await sleep(BUSY_MS);
    const inputResponses = Object.fromEntries(keys.map((key) => [key, NO_ANSWER]));
    options.retry = { inputResponses, requestState: answer.requestState };
  }
}

async function answered(
  { request, entry, visit, record }: Sending,
  answer: CallResult,
): Promise<AnsweredCall> {
  const status = answer.isError ? 'tool_error' : 'ok';
  const json = JSON.stringify(answer);
  const result = record.secrecy[request.keepsEchoedHeaders ? 'tokens' : 'result'].value(answer, json);
  const resultJson = result === answer ? json : JSON.stringify(result);
  const { executionId, durationMs, retryCount, trace } = await record.write(status, {
    output: answer,
    outputJson: json,
  });
  const card =
    request.withCard && status === 'ok'
      ? record.secrecy.result.value(await findCard(entry, result, visit))
      : undefined;
  return { status, result, resultJson, entry, card, executionId, durationMs, retryCount, trace };
}

function unanswerable({ target }: CallRequest, { asked }: Questions): McpFailure {
  const [first] = Object.values(asked);
  const message = first
    ? `${target.url.origin} needs an answer from the user, and this caller cannot ask one.`
    : `${target.url.origin} gave no result in ${MAX_ROUNDS} rounds.`;
  const quote = first?.mode === 'url' ? `${first.message} ${first.url}` : first?.message;
  return new McpFailure('application', message, { mayHaveRun: false, quote });
}
