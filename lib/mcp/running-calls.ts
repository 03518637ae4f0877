import { LIMITS } from '@/lib/platform/limits';
import { McpFailure, timedOut } from './failure';
import { NO_ANSWER, type Answer, type Question } from './questions';
import type { ServerTransport, Watcher, WireTap } from './transport';

export interface RunningOptions {
  tap?: WireTap;
  /** How long progress, or a person who is asked, can keep the call alive. */
  overallMs?: number;
  /** Takes a question for which the server keeps the call open. Without it, the answer is `cancel`. */
  onQuestion?: (question: Question) => Promise<Answer>;
}

interface Limits {
  origin: string;
  timeoutMs: number;
  /** Whether all calls of the session are one person's or one client's. */
  isPersonal: boolean;
}

/** A call's clocks: silence ends it, progress restarts that clock, and a question rests it. */
export class RunningCall implements Watcher {
  readonly tap: WireTap | undefined;
  requestId: Watcher['requestId'];
  result: Watcher['result'];
  failure: Watcher['failure'];
  openQuestions = 0;
  readonly #startedAt = performance.now();
  #silence: NodeJS.Timeout | undefined;
  #overall: NodeJS.Timeout | undefined;

  constructor(
    private readonly transport: ServerTransport,
    private readonly limits: Limits,
    private readonly options: RunningOptions,
  ) {
    this.tap = options.tap;
    this.#silence = setTimeout(() => {
      if (this.openQuestions === 0) transport.cancel(this, timedOut(limits.origin, limits.timeoutMs));
    }, limits.timeoutMs);
  }

  progressed(): void {
    this.#silence?.refresh();
    const elapsedMs = performance.now() - this.#startedAt;
    this.#overall ??= this.#overrunIn(this.#overallMs - elapsedMs, 'reported progress but no result');
  }

  async ask(question: Question): Promise<Answer> {
    const { onQuestion } = this.options;
    if (!onQuestion || !this.#silence) return NO_ANSWER;
    this.openQuestions++;
    clearTimeout(this.#overall);
    this.#overall = this.#overrunIn(this.#overallMs, 'asked the user a question, which had no answer');
    try {
      return await onQuestion(question);
    } finally {
      if (--this.openQuestions === 0 && this.#silence?.refresh()) {
        clearTimeout(this.#overall);
        this.#overall = this.#overrunIn(this.#overallMs, 'gave no result');
      }
    }
  }

  end(): void {
    clearTimeout(this.#silence);
    clearTimeout(this.#overall);
    this.#silence = undefined;
  }

  get #overallMs(): number {
    return this.options.overallMs ?? LIMITS.callMs;
  }

  #overrunIn(milliseconds: number, what: string): NodeJS.Timeout {
    const message = `${this.limits.origin} ${what} within the limit of ${this.#overallMs / 1000} s.`;
    const overrun = (): void =>
      this.transport.cancel(this, new McpFailure('overran', message, { mayHaveRun: true }));
    return setTimeout(overrun, milliseconds);
  }
}

/** The calls that are running in one session, and the way from a server's question to the one that it is about. */
export class RunningCalls {
  readonly #calls = new Set<RunningCall>();
  /** A call that was given up on may still be running at the server, and asking. */
  #mayHaveStraysUntil = 0;
  readonly #untraced: { question: Question; answer: (answer: Answer | Promise<Answer>) => void }[] = [];

  constructor(
    private readonly transport: ServerTransport,
    private readonly limits: Limits,
  ) {}

  start(options: RunningOptions): RunningCall {
    const call = new RunningCall(this.transport, this.limits, options);
    this.#calls.add(call);
    return call;
  }

  end(call: RunningCall): void {
    call.end();
    this.#calls.delete(call);
    if (call.failure) this.#mayHaveStraysUntil = performance.now() + LIMITS.callMs;
    if (this.#untraced.length > 0) this.#trace();
  }

  /** Without `source`, the question came on a stream that all calls share. */
  ask(question: Question, source: Watcher | undefined): Promise<Answer> {
    if (source instanceof RunningCall) return source.ask(question);
    const isCertain = this.#calls.size === 1 && performance.now() > this.#mayHaveStraysUntil;
    // One person's question must never be put to another.
    if (!isCertain && !this.limits.isPersonal) return Promise.resolve(NO_ANSWER);
    return new Promise((answer) => {
      this.#untraced.push({ question, answer });
      this.#trace();
    });
  }

  /** A call that asked cannot end, so once there are no more calls than questions, those are the ones that asked. */
  #trace(): void {
    const candidates = [...this.#calls].filter(({ openQuestions }) => openQuestions === 0);
    if (candidates.length > this.#untraced.length) return;
    for (const [index, { question, answer }] of this.#untraced.splice(0).entries()) {
      const call = candidates[index] ?? [...this.#calls][0];
      answer(call?.ask(question) ?? NO_ANSWER);
    }
  }
}
