import { LRUCache } from 'lru-cache';
import { NO_ANSWER, withDefaults } from '@/lib/mcp/questions';
import { PatchbayError } from '@/lib/platform/errors';
import { LIMITS } from '@/lib/platform/limits';
import type { Identity } from './identity';
import { OpenCall, printed, type Run, type State, type Step } from './open-call';
import type { CallRequest, Resumption, UnansweredCall } from './types';

interface Pipeline {
  run: Run;
  refuse: (request: CallRequest, reason: string) => Promise<UnansweredCall>;
  stillHolds: (request: CallRequest, identity: Identity) => Promise<boolean>;
}

const GONE =
  'The outcome is unknown: the call was waiting for this answer and has ended since, by a restart or after 10 minutes. It may have run. Check before repeating it.';

/** The state for answers that come before their questions, as revision 2026-07-28 allows. */
export const UNASKED = printed({ kind: 'unasked' });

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

  whenEnded(state: string): Promise<unknown> | undefined {
    const parsed = JSON.parse(state) as State;
    return parsed.kind === 'held' ? this.#held.get(parsed.executionId)?.outcome.catch(() => {}) : undefined;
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
    const identity = this.#held.get(executionId)?.identity;
    // An answer may be what makes the server act, so it takes the same permission as the call.
    const isPermitted = identity && (await this.pipeline.stillHolds(request, identity));
    const call = this.#held.get(executionId);
    if (!call) {
      const error = new PatchbayError('UPSTREAM_FAILED', GONE, { outcome: 'unknown' });
      return { status: 'unknown', error, executionId, durationMs: 0, retryCount: 0 };
    }
    if (isPermitted) call.answer(answers);
    this.#held.delete(executionId);
    return isPermitted ? this.#follow(call, request) : call.outcome;
  }

  async #follow(call: OpenCall, request: CallRequest): Promise<Step> {
    const step = await call.follow(request);
    if (call.isAsking && this.#isClosed) call.stop.abort();
    else if (call.isAsking) this.#held.set(step.executionId, call);
    return step;
  }
}
