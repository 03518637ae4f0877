import { defaultsOf, NO_ANSWER, withDefaults, type Answer, type Question } from '@/lib/mcp/questions';
import { Stop } from '@/lib/platform/abort';
import { LIMITS } from '@/lib/platform/limits';
import type { Identity } from './identity';
import type { Dialogue } from './send';
import type { AskingCall, CallOutcome, CallRequest, Recorded, Resumption } from './types';

export type Step = CallOutcome | AskingCall;
export type Run = (request: CallRequest, dialogue: Dialogue) => Promise<Step>;

export type State =
  | { kind: 'unasked' }
  /** Before revision 2026-07-28: the call with this execution id is still open, on that replica. */
  | { kind: 'held'; executionId: string; holder: string }
  /**
   * From then on the call has ended, and is sent again with the answers. An older server does that only to
   * have the user visit a link first, and takes no answers.
   */
  | {
      kind: 'retry' | 'visit';
      defaults: [key: string, Answer['content'] | null][];
      requestState: string | undefined;
    };

export const printed = (state: State): string => JSON.stringify(state);

/** A gateway client has shown the form itself, so a field that it leaves out was left out on purpose. */
function defaultsFor({ caller }: CallRequest, question: Question): Answer['content'] {
  const defaults = defaultsOf(question);
  return defaults && caller.source === 'gateway' ? {} : defaults;
}

/** A call that may outlive the request that started it. Each request follows it up to its end or its next question. */
export class OpenCall {
  readonly stop = new Stop();
  readonly outcome: Promise<Step>;
  readonly #waiting = new Map<
    string,
    { question: Question; recorded: Recorded; answer: (answer: Answer) => void }
  >();
  /** As whom it was sent, once it has asked. */
  identity: Identity | undefined;
  #asked = 0;
  #shown: string[] = [];
  #onProgress: CallRequest['onProgress'];
  #onQuestion: (() => void) | undefined;

  constructor(
    run: Run,
    readonly request: CallRequest,
    retry: Dialogue['retry'],
    private readonly holder: string,
  ) {
    if (request.signal?.aborted) this.stop.abort();
    this.outcome = run(
      { ...request, signal: this.stop, onProgress: (progress) => this.#onProgress?.(progress) },
      {
        retry,
        hold: (question, recorded, identity) =>
          new Promise((resolve) => {
            this.identity = identity;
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
      return (await Promise.race([this.outcome, asked])) ?? (await this.#questions());
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.#onProgress = undefined;
    }
  }

  #questions(): Step | Promise<Step> {
    const [first] = this.#waiting.values();
    if (!first) return this.outcome;
    this.#shown = [...this.#waiting.keys()];
    const questions = Object.fromEntries([...this.#waiting].map(([key, { question }]) => [key, question]));
    const state = printed({ kind: 'held', executionId: first.recorded.executionId, holder: this.holder });
    const heldUntil = new Date(Date.now() + LIMITS.callMs).toISOString();
    return { status: 'input_required', questions, state, heldUntil, ...first.recorded };
  }
}
