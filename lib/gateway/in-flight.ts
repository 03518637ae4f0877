import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { NO_ANSWER, type Answer, type Question } from '@/lib/mcp/questions';
import type { Stop, StopSignal } from '@/lib/platform/abort';
import type { Bus, Topic } from '@/lib/platform/bus';
import { LIMITS } from '@/lib/platform/limits';
import type { ClientSession } from './client-sessions';
import type { Responder } from './responder';

export const answerSchema = z.object({
  action: z.enum(['accept', 'decline', 'cancel']),
  content: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]))
    .nullish()
    .transform((content) => content ?? undefined),
});

const keyOf = (session: ClientSession, id: unknown): string => `${session.id} ${JSON.stringify(id)}`;

/** Without an answer, it is a cancellation. */
interface Followup {
  key: string;
  answer?: Answer;
}

/**
 * Before revision 2026-07-28, a cancellation or an answer comes in a request of its own. This finds what waits for it.
 * A call is not announced, which would cost every call. Instead, what finds nothing here goes to all other replicas.
 */
export class InFlight {
  readonly #calls = new Map<string, Stop>();
  readonly #questions = new Map<string, (answer: Answer) => void>();
  readonly #elsewhere: Topic<Followup>;
  #isStopping = false;

  constructor(bus: Bus) {
    this.#elsewhere = bus.topic('gateway followups');
    this.#elsewhere.subscribe((followup) => this.#deliver(followup));
  }

  /** Answers how to forget the call once it has ended. */
  track(session: ClientSession, id: unknown, stop: Stop): () => void {
    const key = keyOf(session, id);
    this.#calls.set(key, stop);
    return () => this.#calls.get(key) === stop && this.#calls.delete(key);
  }

  cancel(session: ClientSession, id: unknown): Promise<void> {
    return this.#pass({ key: keyOf(session, id) });
  }

  /** A client that leaves, cancels the call or takes too long has answered `cancel`. */
  ask(session: ClientSession, responder: Responder, question: Question, signal: StopSignal): Promise<Answer> {
    const { response } = responder;
    if (this.#isStopping || signal.aborted || response.destroyed) return Promise.resolve(NO_ANSWER);
    const id = randomUUID();
    const key = keyOf(session, id);
    return new Promise((resolve) => {
      const giveUp = (): void => {
        responder.send({ method: 'notifications/cancelled', params: { requestId: id } });
        settle(NO_ANSWER);
      };
      const limit = setTimeout(giveUp, LIMITS.callMs);
      const settle = (answer: Answer): void => {
        clearTimeout(limit);
        signal.removeEventListener('abort', giveUp);
        response.off('close', giveUp);
        this.#questions.delete(key);
        resolve(answer);
      };
      signal.addEventListener('abort', giveUp);
      response.once('close', giveUp);
      this.#questions.set(key, settle);
      const params = question.mode === 'url' ? { ...question, elicitationId: id } : question;
      responder.send({ id, method: 'elicitation/create', params });
    });
  }

  answer(session: ClientSession, id: unknown, result: unknown): Promise<void> {
    return this.#pass({ key: keyOf(session, id), answer: answerSchema.safeParse(result).data ?? NO_ANSWER });
  }

  /** For stopping, when no answer can arrive any more. */
  stopAsking(): void {
    this.#isStopping = true;
    for (const settle of this.#questions.values()) settle(NO_ANSWER);
  }

  async #pass(followup: Followup): Promise<void> {
    if (!this.#deliver(followup)) await this.#elsewhere.publish(followup);
  }

  #deliver({ key, answer }: Followup): boolean {
    const isHere = (answer ? this.#questions : this.#calls).has(key);
    if (answer) this.#questions.get(key)?.(answer);
    else this.#calls.get(key)?.abort();
    return isHere;
  }
}
