import { LRUCache } from 'lru-cache';
import { defaultsOf, NO_ANSWER, withDefaults, type Answer, type Question } from '@/lib/mcp/questions';
import { Stop } from '@/lib/platform/abort';
import { PatchbayError } from '@/lib/platform/errors';
import { LIMITS } from '@/lib/platform/limits';
import type { Dialogue } from './send';
import type { AskingCall, CallOutcome, CallRequest, Recorded, Resumption, UnansweredCall } from './types';

type Step = CallOutcome | AskingCall;

interface Pipeline {
  run: (request: CallRequest, dialogue: Dialogue) => Promise<Step>;
  refuse: (request: CallRequest, reason: string) => Promise<UnansweredCall>;
}

type State =
  | { kind: 'unasked' }
  /** Before revision 2026-07-28: the call with this execution id is still open. */
  | { kind: 'held'; executionId: string }
  /**
   * From then on the call has ended, and is sent again with the answers. An older server does that only to
   * have the user visit a link first, and takes no answers.
   */
  | {
      kind: 'retry' | 'visit';
      defaults: [key: string, Answer['content'] | null][];
      requestState: string | undefined;
    };

const GONE =
  'The outcome is unknown: the call was waiting for this answer and has ended since, by a restart or after 10 minutes. It may have run. Check before repeating it.';

const printed = (state: State): string => JSON.stringify(state);

/** The state for answers that come before their questions, as revision 2026-07-28 allows. */
export const UNASKED = printed({ kind: 'unasked' });

/** A gateway client has shown the form itself, so a field that it leaves out was left out on purpose. */
function defaultsFor({ caller }: CallRequest, question: Question): Answer['content'] {
  const defaults = defaultsOf(question);
  return defaults && caller.source === 'gateway' ? {} : defaults;
}

/** A call that may outlive the request that started it. Each request follows it up to its end or its next question. */
class OpenCall {
  readonly stop = new Stop();
  readonly #outcome: Promise<Step>;
  readonly #waiting = new Map<
    string,
    { question: Question; recorded: Recorded; answer: (answer: Answer) => void }
  >();
  #asked = 0;
  #shown: string[] = [];
  #onProgress: CallRequest['onProgress'];
  #onQuestion: (() => void) | undefined;

  constructor(run: Pipeline['run'], request: CallRequest, retry: Dialogue['retry']) {
    if (request.signal?.aborted) this.stop.abort();
    this.#outcome = run(
      { ...request, signal: this.stop, onProgress: (progress) => this.#onProgress?.(progress) },
      {
        retry,
        hold: (question, recorded) =>
          new Promise((resolve) => {
            const answer = (given: Answer): void =>
              resolve(withDefaults(given, defaultsFor(request, question)));
            this.#waiting.set(String(this.#asked++), { question, recorded, answer });
            this.#onQuestion?.();
          }),
        stateOf: ({ asked, requestState, isError }) =>
          printed({
            kind: isError ? 'visit' : 'retry',
            defaults: Object.entries(asked).map(([key, question]) => [
              key,
              defaultsFor(request, question) ?? null,
            ]),
            requestState,
          }),
      },
    );
  }

  get isAsking(): boolean {
    return this.#shown.length > 0;
  }

  answer(answers: Resumption['answers']): void {
    for (const key of this.#shown.splice(0)) {
      this.#waiting.get(key)?.answer(answers[key] ?? NO_ANSWER);
      this.#waiting.delete(key);
    }
  }

  async follow({ signal, onProgress }: CallRequest): Promise<Step> {
    const cancel = (): void => this.stop.abort();
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    this.#onProgress = onProgress;
    try {
      const asked =
        this.#waiting.size > 0 ? Promise.resolve() : new Promise<void>((wake) => (this.#onQuestion = wake));
      return (await Promise.race([this.#outcome, asked])) ?? (await this.#questions());
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.#onProgress = undefined;
    }
  }

  #questions(): Step | Promise<Step> {
    const [first] = this.#waiting.values();
    if (!first) return this.#outcome;
    this.#shown = [...this.#waiting.keys()];
    const questions = Object.fromEntries([...this.#waiting].map(([key, { question }]) => [key, question]));
    const state = printed({ kind: 'held', executionId: first.recorded.executionId });
    const heldUntil = new Date(Date.now() + LIMITS.callMs).toISOString();
    return { status: 'input_required', questions, state, heldUntil, ...first.recorded };
  }
}

/** Gives callers one way to answer a server's questions, whichever revision it speaks. */
export class Dialogues {
  readonly #held = new LRUCache<string, OpenCall>({
    max: 10_000,
    // By then its own clock has ended the call, and recorded why.
    ttl: 2 * LIMITS.callMs,
    ttlAutopurge: true,
    dispose: (call) => call.isAsking && call.stop.abort(),
  });
  #isClosed = false;

  constructor(private readonly pipeline: Pipeline) {}

  async converse(request: CallRequest, resume: Resumption | undefined): Promise<Step> {
    const { run, refuse } = this.pipeline;
    if (!resume) return this.#follow(new OpenCall(run, request, undefined), request);
    const state = JSON.parse(resume.state) as State;
    if (state.kind === 'held') return this.#resumeHeld(state.executionId, request, resume);
    if (state.kind === 'unasked') {
      const early = { inputResponses: resume.answers, requestState: undefined };
      return this.#follow(new OpenCall(run, request, early), request);
    }

    const inputResponses = Object.fromEntries(
      state.defaults.map(([key, defaults]) => [
        key,
        withDefaults(resume.answers[key] ?? NO_ANSWER, defaults),
      ]),
    );
    if (state.kind === 'visit' && Object.values(inputResponses).some(({ action }) => action !== 'accept')) {
      return refuse(request, 'The server needs the user to open its link first, and they chose not to.');
    }
    const retry = state.kind === 'retry' ? { inputResponses, requestState: state.requestState } : undefined;
    return this.#follow(new OpenCall(run, request, retry), request);
  }

  /** Cancels the call, if it is still open. */
  dismiss(state: string): void {
    const parsed = JSON.parse(state) as State;
    if (parsed.kind === 'held') this.#held.delete(parsed.executionId);
  }

  /** Nobody will answer any more, so no call may wait for that. */
  close(): void {
    this.#isClosed = true;
    this.#held.clear();
  }

  async #resumeHeld(executionId: string, request: CallRequest, { answers }: Resumption): Promise<Step> {
    const call = this.#held.get(executionId);
    if (!call) {
      const error = new PatchbayError('UPSTREAM_FAILED', GONE, { outcome: 'unknown' });
      return { status: 'unknown', error, executionId, durationMs: 0, retryCount: 0 };
    }
    call.answer(answers);
    this.#held.delete(executionId);
    return this.#follow(call, request);
  }

  async #follow(call: OpenCall, request: CallRequest): Promise<Step> {
    const step = await call.follow(request);
    if (call.isAsking && this.#isClosed) call.stop.abort();
    else if (call.isAsking) this.#held.set(step.executionId, call);
    return step;
  }
}
