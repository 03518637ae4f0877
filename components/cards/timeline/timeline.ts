import { SIGNALS } from '../sandbox/signals';
import { judgeAnswer, judgeCard, judgeViolation, type Asked, type Progress } from './findings';
import { nameOf, quote } from './quote';
import type { Entry, Finding, Report, Wire } from './types';

/** The handshake is kept however long a card runs, and after it the latest. */
export const FIRST_ENTRIES = 20;
const MAX_ENTRIES = 200;
const MAX_FINDINGS = 30;
const MAX_AWAITED = 1000;
// A card can post far faster than a page can draw.
const REDRAW_MS = 50;

/** Records what passes between one card and the host, and what is wrong with it. */
export class Timeline {
  readonly #startedAt = performance.now();
  readonly #entries: Entry[] = [];
  readonly #seen = new Map<string, Finding>();
  readonly #awaited = new Map<unknown, Asked>();
  readonly #progress: Progress;
  readonly #show: (report: Report) => void;
  #count = 0;
  #isDue = false;

  constructor(html: string, show: (report: Report) => void) {
    this.#show = show;
    this.#progress = {
      initialize: 'unsent',
      hasInitialized: false,
      hasSize: false,
      isSettled: false,
      isBlank: false,
      readsHead: html.includes('__MCP_INITIAL_RENDER_DATA__'),
    };
  }

  report(): Report {
    return {
      entries: [...this.#entries],
      dropped: this.#count - this.#entries.length,
      findings: judgeCard(this.#progress, [...this.#seen.values()]),
      isSettled: this.#progress.isSettled,
    };
  }

  fromCard(message: Wire, userGesture: boolean): void {
    const method = nameOf(message.method);
    const params = message.params ?? {};
    if (method.startsWith('patchbay/')) return this.#signal(method, params);
    this.#add('from_card', method || quote(message.id), message);
    if (method && message.id !== undefined && this.#awaited.size < MAX_AWAITED) {
      this.#awaited.set(message.id, { request: message, userGesture });
    }

    const progress = this.#progress;
    if (method === 'ui/initialize' && progress.initialize === 'unsent') progress.initialize = 'sent';
    if (method === 'ui/notifications/initialized') progress.hasInitialized = true;
    if (method !== 'ui/notifications/size-changed') return;
    if (typeof params.height === 'number' && params.height > 0) progress.hasSize = true;
    else progress.badSize = `→ ${quote(message)}`;
  }

  toCard(message: Wire): void {
    if (message.method) return this.#add('to_card', nameOf(message.method), message);
    const asked = this.#awaited.get(message.id);
    this.#awaited.delete(message.id);
    this.#add(message.error ? 'error' : 'answer', nameOf(asked?.request.method), message);
    if (!asked) return;
    if (asked.request.method === 'ui/initialize' && !message.error) this.#progress.initialize = 'answered';
    this.#note(judgeAnswer(asked, message));
  }

  /** Something that the card posted, and the host could not take for JSON-RPC. */
  ignored(message: unknown): void {
    this.#add('ignored', '', message);
    this.#note({ kind: 'not_json_rpc', level: 'failure', subject: '', evidence: `→ ${quote(message)}` });
  }

  #signal(method: string, params: Record<string, unknown>): void {
    if (method === SIGNALS.blocked) {
      this.#add('blocked', nameOf(params.url), params);
      this.#note(judgeViolation(params));
    } else if (method === SIGNALS.error) {
      const subject = nameOf(params.message);
      this.#add('script_error', subject, params);
      this.#note({ kind: 'script_error', level: 'failure', subject, evidence: nameOf(params.message, 2000) });
    } else if (method === SIGNALS.settled) {
      Object.assign(this.#progress, { isSettled: true, isBlank: params.isBlank === true });
      this.#changed();
    }
  }

  #add(kind: Entry['kind'], label: string, message: unknown): void {
    const at = Math.round(performance.now() - this.#startedAt);
    this.#entries.push({ id: this.#count++, at, kind, label, text: quote(message, 2) });
    if (this.#entries.length > MAX_ENTRIES) this.#entries.splice(FIRST_ENTRIES, 1);
    this.#changed();
  }

  #note(finding: Finding | null): void {
    if (finding && this.#seen.size < MAX_FINDINGS)
      this.#seen.set(`${finding.kind} ${finding.subject}`, finding);
  }

  #changed(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    setTimeout(() => {
      this.#isDue = false;
      this.#show(this.report());
    }, REDRAW_MS);
  }
}
