import { LRUCache } from 'lru-cache';
import { NO_ANSWER, withDefaults } from '@/lib/mcp/questions';
import type { Progress } from '@/lib/mcp/types';
import { PatchbayError } from '@/lib/platform/errors';
import { LIMITS } from '@/lib/platform/limits';
import type { Peers } from '@/lib/platform/replicas/peers';
import type { Service } from '@/lib/platform/replicas/service';
import type { Identity } from './identity';
import { OpenCall, printed, type Run, type State, type Step } from './open-call';
import { pack, unpack, type PackedStep } from './packed-step';
import type { Dialogue } from './send';
import type { Caller, CallRequest, Resumption, UnansweredCall } from './types';

interface Pipeline {
  run: Run;
  refuse: (request: CallRequest, reason: string) => Promise<UnansweredCall>;
  stillHolds: (request: CallRequest, identity: Identity) => Promise<boolean>;
}

type Held = Extract<State, { kind: 'held' }>;

interface Answering {
  executionId: string;
  caller: Caller;
  answers: Resumption['answers'];
}

const GONE =
  'The outcome is unknown: the call was waiting for this answer and has ended since, by a restart or after 10 minutes. It may have run. Check before repeating it.';

/** The state for answers that come before their questions, as revision 2026-07-28 allows. */
export const UNASKED = printed({ kind: 'unasked' });

function heldIn(state: string): Held | undefined {
  const parsed = JSON.parse(state) as State;
  return parsed.kind === 'held' ? parsed : undefined;
}

/** Gives callers one way to answer a server's questions, whichever revision it speaks and whichever replica it asked. */
export class Dialogues {
  readonly #held = new LRUCache<string, OpenCall>({
    max: 10_000,
    // By then its own clock has ended the call, and recorded why.
    ttl: 2 * LIMITS.callMs,
    ttlAutopurge: true,
    dispose: (call) => call.isAsking && call.stop.abort(),
  });
  readonly #answer: Service<Answering, PackedStep | undefined, Progress>;
  readonly #dismiss: Service<string, boolean>;
  readonly #awaitEnd: Service<string, void>;
  #isClosed = false;

  constructor(
    private readonly peers: Peers,
    private readonly pipeline: Pipeline,
  ) {
    this.#answer = peers.serve('held call: answer', async (answering, { signal, onReport }) => {
      const step = await this.#answerHere(answering, { signal, onProgress: onReport });
      return step && pack(step);
    });
    this.#dismiss = peers.serve('held call: dismiss', async (executionId) => this.#held.delete(executionId));
    this.#awaitEnd = peers.serve('held call: await end', async (executionId) => {
      await this.#held.get(executionId)?.outcome.catch(() => {});
    });
  }

  async converse(request: CallRequest, resume: Resumption | undefined): Promise<Step> {
    if (!resume) return this.#start(request, undefined);
    const state = JSON.parse(resume.state) as State;
    if (state.kind === 'held') return this.#resumeHeld(state, request, resume);
    if (state.kind === 'unasked') {
      const early = { inputResponses: resume.answers, requestState: undefined };
      return this.#start(request, early);
    }

    const inputResponses = Object.fromEntries(
      state.defaults.map(([key, defaults]) => [
        key,
        withDefaults(resume.answers[key] ?? NO_ANSWER, defaults),
      ]),
    );
    if (state.kind === 'visit' && Object.values(inputResponses).some(({ action }) => action !== 'accept')) {
      return this.pipeline.refuse(
        request,
        'The server needs the user to open its link first, and they chose not to.',
      );
    }
    const retry = state.kind === 'retry' ? { inputResponses, requestState: state.requestState } : undefined;
    return this.#start(request, retry);
  }

  whenEnded(state: string): Promise<unknown> | undefined {
    const held = heldIn(state);
    return held && this.#awaitEnd.ask(held.holder, held.executionId).catch(() => {});
  }

  /** Cancels the call, if it is still open. Should that not reach its holder, its own clock ends it. */
  dismiss(state: string): void {
    const held = heldIn(state);
    if (held) this.#dismiss.ask(held.holder, held.executionId).catch(() => {});
  }

  /** Whether the call was held open by a process that has gone. */
  async isLost(state: string): Promise<boolean> {
    const held = heldIn(state);
    return held !== undefined && !(await this.peers.isAlive(held.holder));
  }

  /** Nobody will answer any more, so no call may wait for that. */
  close(): void {
    this.#isClosed = true;
    this.#held.clear();
  }

  #start(request: CallRequest, retry: Dialogue['retry']): Promise<Step> {
    return this.#follow(new OpenCall(this.pipeline.run, request, retry, this.peers.self), request);
  }

  async #resumeHeld(
    { holder, executionId }: Held,
    { caller, signal, onProgress }: CallRequest,
    { answers }: Resumption,
  ): Promise<Step> {
    const step = await this.#answer.ask(
      holder,
      { executionId, caller, answers },
      { signal, onReport: onProgress },
    );
    if (step) return unpack(step);
    const error = new PatchbayError('UPSTREAM_FAILED', GONE, { outcome: 'unknown' });
    return { status: 'unknown', error, executionId, durationMs: 0, retryCount: 0 };
  }

  async #answerHere(
    { executionId, caller, answers }: Answering,
    following: Pick<CallRequest, 'signal' | 'onProgress'>,
  ): Promise<Step | undefined> {
    const call = this.#held.get(executionId);
    if (!call?.identity) return undefined;
    const request = { ...call.request, caller, ...following };
    // An answer may be what makes the server act, so it takes the same permission as the call.
    const isPermitted = await this.pipeline.stillHolds(request, call.identity);
    if (!this.#held.has(executionId)) return undefined;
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
