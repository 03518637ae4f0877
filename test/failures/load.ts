import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { wireClient } from '../gateway/world';
import { restClient } from '../support/rest-client';
import type { PRICES, Shop } from './shop';

/** `not_sent`, `ran` and `unknown` are Patchbay's words in an outage. `unexplained` is any other error. */
export type Fate =
  | 'answered'
  | 'unpaid'
  | 'not_sent'
  | 'ran'
  | 'unknown'
  | 'cut_off'
  | 'no_server'
  | 'unexplained';

export interface Attempt {
  n: number;
  name: keyof typeof PRICES;
  fate: Fate;
  detail?: string;
  ms: number;
}

type Verdict = Pick<Attempt, 'fate' | 'detail'>;

const CALLERS = 8;
const PAUSE_MS = 20;
export const PATIENCE = { timeout: 60_000, interval: 20 };

/** Reads and unsafe writes through REST and the gateway, and top-ups. It takes turns among the `origins`. */
export class Load {
  readonly attempts: Attempt[] = [];
  /** The notes of those that were acknowledged. */
  readonly topUps: string[] = [];
  origins: string[] = [];
  topUpAmount = 1000;
  #count = 0;
  #turn = 0;
  #isRunning = false;
  #workers: Promise<void>[] = [];

  constructor(readonly shop: Shop) {
    onTestFinished(() => void (this.#isRunning = false));
  }

  start(...origins: string[]) {
    this.origins = origins;
    this.#isRunning = true;
    const repeat = async (work: () => Promise<unknown>) => {
      while (this.#isRunning) await work();
    };
    const caller = async () => (await this.call()).fate === 'answered' || sleep(PAUSE_MS);
    this.#workers = [repeat(() => this.#topUp()), ...Array.from({ length: CALLERS }, () => repeat(caller))];
  }

  async stop() {
    this.#isRunning = false;
    await Promise.all(this.#workers);
  }

  /** Resolves once this many more calls have met one of these fates. */
  async until(count: number, ...fates: Fate[]) {
    const from = this.attempts.length;
    const met = () => this.attempts.slice(from).filter(({ fate }) => fates.includes(fate)).length;
    await vi.waitFor(() => {
      if (met() < count)
        throw new Error(
          `Too few calls were ${fates.join()}. The last: ${JSON.stringify(this.attempts.at(-1))}`,
        );
    }, PATIENCE);
  }

  having(...fates: Fate[]) {
    return this.attempts.filter(({ fate }) => fates.includes(fate));
  }

  /** Any four in a row are a read and a write through each interface. As a proxy would, it resends only what found no server. */
  async call(): Promise<Attempt> {
    const n = ++this.#count;
    const name = n % 2 ? 'create_order' : 'get_order';
    const startedAt = performance.now();
    let verdict: Verdict = { fate: 'no_server' };
    for (const origin of this.#inTurn()) {
      const sent = n % 4 < 2 ? this.#byRest(origin, name, n) : this.#byGateway(origin, name, n);
      verdict = await sent.catch(({ cause }) => ({
        fate: cause?.code === 'ECONNREFUSED' ? 'no_server' : 'cut_off',
        detail: String(cause),
      }));
      if (verdict.fate !== 'no_server') break;
    }
    const attempt = { n, name, ms: performance.now() - startedAt, ...verdict } as const;
    this.attempts.push(attempt);
    return attempt;
  }

  #inTurn() {
    const first = this.#turn++ % this.origins.length;
    return [...this.origins.slice(first), ...this.origins.slice(0, first)];
  }

  async #byRest(origin: string, name: string, n: number): Promise<Verdict> {
    const call = { name, arguments: { n } };
    const { status, body, text } = await restClient(origin).post(`/tools/${this.shop.toolId}/call`, call);
    if (body?.modelText === `done ${n}`) return { fate: 'answered' };
    if (status === 402) return { fate: 'unpaid' };
    return { fate: (status === 503 && body.data?.outcome) || 'unexplained', detail: text };
  }

  async #byGateway(origin: string, name: string, n: number): Promise<Verdict> {
    const { path, authorization, nameOf } = this.shop.gateway;
    const answer = await wireClient(origin + path, { authorization }).call(nameOf(name), { n });
    const text = answer?.result?.content[0].text ?? '';
    if (text === `done ${n}`) return { fate: 'answered' };
    if (text.startsWith('There are not enough credits')) return { fate: 'unpaid' };
    return { fate: answer?.error?.data?.outcome ?? 'unexplained', detail: JSON.stringify(answer) };
  }

  async #topUp() {
    const note = crypto.randomUUID();
    const sent = restClient(this.origins[0]!).post('/credits/top-ups', { amount: this.topUpAmount, note });
    if ((await sent.catch(() => undefined))?.body?.balance !== undefined) this.topUps.push(note);
    await sleep(2 * PAUSE_MS);
  }
}
