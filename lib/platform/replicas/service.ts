import type { Logger } from 'pino';
import { Stop, type StopSignal } from '../abort';
import type { Bus } from '../bus';
import type { Presence } from './presence';

export interface Following<Report> {
  /** Reaches the handler, whose answer is still waited for. */
  signal?: StopSignal;
  onReport?: (report: Report) => void;
}

/** Whatever goes in and out must survive JSON. */
export type Handler<Request, Answer, Report> = (
  request: Request,
  following: Following<Report>,
) => Promise<Answer>;

type ToHolder<Request> = { kind: 'ask'; request: Request } | { kind: 'check'; isAborted: boolean };
/** `sent` counts the reports before it, so that a lost one is noticed. */
type ToAsker<Answer, Report> =
  | { kind: 'report'; sent: number; report: Report }
  | { kind: 'answer'; sent: number; answer: Answer }
  | { kind: 'unknown' };

const CHECK_MS = 1000;

/** Something that every replica does for what it holds, and that any replica can ask of it. */
export class Service<Request, Answer, Report = never> {
  readonly #requests;
  readonly #replies;
  readonly #asking = new Map<number, (reply: ToAsker<Answer, Report>) => void>();
  readonly #serving = new Map<string, Stop>();
  #count = 0;

  constructor(
    private readonly parts: { bus: Bus; presence: Presence; log: Logger },
    name: string,
    private readonly handler: Handler<Request, Answer, Report>,
  ) {
    this.#requests = parts.bus.topic<ToHolder<Request> & { id: number }>(`${name} requests`);
    this.#replies = parts.bus.topic<ToAsker<Answer, Report> & { id: number }>(`${name} replies`);
    this.#requests.subscribe((message, asker) => void this.#serve(message, asker));
    this.#replies.subscribe((reply) => this.#asking.get(reply.id)?.(reply));
  }

  /**
   * Undefined when that replica is gone or a message was lost: the handler may have run, and is never run twice.
   * There is no time limit, since a check each second tells whether the answer can still come.
   */
  async ask(
    replicaId: string,
    request: Request,
    following: Following<Report> = {},
  ): Promise<Answer | undefined> {
    const { bus, presence } = this.parts;
    if (replicaId === bus.replicaId) return this.handler(request, following);
    if (!(await presence.isAlive(replicaId))) return undefined;

    const { signal, onReport } = following;
    const id = this.#count++;
    return new Promise((resolve) => {
      const send = (message: ToHolder<Request>): void =>
        void this.#requests.publish({ ...message, id }, replicaId).catch(giveUp);
      const check = (): void => send({ kind: 'check', isAborted: signal?.aborted ?? false });
      const timer = setInterval(() => {
        presence.isAlive(replicaId).then((isAlive) => (isAlive ? check() : giveUp()), giveUp);
      }, CHECK_MS);
      const end = (answer: Answer | undefined): void => {
        clearInterval(timer);
        signal?.removeEventListener('abort', check);
        this.#asking.delete(id);
        resolve(answer);
      };
      const giveUp = (): void => end(undefined);

      let received = 0;
      this.#asking.set(id, (reply) => {
        if (reply.kind === 'unknown' || reply.sent !== received++) giveUp();
        else if (reply.kind === 'report') onReport?.(reply.report);
        else end(reply.answer);
      });
      send({ kind: 'ask', request });
      signal?.addEventListener('abort', check);
      if (signal?.aborted) check();
    });
  }

  /** Stops waiting for other replicas. */
  close(): void {
    for (const receive of this.#asking.values()) receive({ kind: 'unknown' });
  }

  async #serve(message: ToHolder<Request> & { id: number }, asker: string): Promise<void> {
    const { id } = message;
    const key = `${asker} ${id}`;
    // The asker learns of a reply that was lost from the next one, or from its next check.
    const send = (reply: ToAsker<Answer, Report>): void =>
      void this.#replies.publish({ ...reply, id }, asker).catch(() => {});
    if (message.kind === 'check') {
      if (!this.#serving.has(key)) send({ kind: 'unknown' });
      else if (message.isAborted) this.#serving.get(key)?.abort();
      return;
    }

    const signal = new Stop();
    let sent = 0;
    const onReport = (report: Report): void => send({ kind: 'report', sent: sent++, report });
    this.#serving.set(key, signal);
    try {
      const answer = await this.handler(message.request, { signal, onReport });
      send({ kind: 'answer', sent, answer });
    } catch (error) {
      this.parts.log.error({ err: error }, 'A request of another replica failed');
      send({ kind: 'unknown' });
    } finally {
      this.#serving.delete(key);
    }
  }
}
