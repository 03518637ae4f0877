import type { WireTap } from '@/lib/mcp/transport';
import type { Execution } from '@/lib/platform/database/generated/client';
import { restoreIntegers } from '@/lib/platform/exact-json';
import { newId } from '@/lib/platform/ids';
import { isTooDeep, LIMITS } from '@/lib/platform/limits';
import { explainOutage, type Fate } from '@/lib/platform/outage';
import type { ExecutionLog } from './execution-log';
import type { Identity } from './identity';
import type { Reservation } from './purse';
import { hidingLinks, type Secrecy } from './rules/secrets';
import { categoryOf } from './rules/words';
import type { CallRequest, CallTrace, Recorded } from './types';

const MAX_WIRE_MESSAGES = 50;
const encoder = new TextEncoder();
const scratch = new Uint8Array(LIMITS.loggedBytes);

/** At most 32 KB of the text, ending on a whole character. */
function cut(text: string): string {
  return text.length * 3 <= LIMITS.loggedBytes ? text : text.slice(0, encoder.encodeInto(text, scratch).read);
}

interface Outcome {
  output?: unknown;
  /** `JSON.stringify(output)`, where it is at hand. */
  outputJson?: string;
  error?: string;
}

/** What the caller is told of a call whose row could not be written. */
function fateOf(status: Execution['status']): Fate {
  if (status === 'refused') return 'not_sent';
  return status === 'ok' || status === 'tool_error' ? 'ran' : 'unknown';
}

function withoutContext(given: Record<string, unknown>): Record<string, unknown> {
  if (!('_context' in given)) return given;
  const { _context, ...rest } = given;
  return rest;
}

/** One call's way into the execution log. Everything is redacted first and cut second. */
export class CallRecord {
  readonly id = newId('exec');
  readonly identity: Identity;
  readonly category: Execution['category'];
  readonly tap: WireTap | undefined;
  /** What is sent. `_context` is Patchbay's word to the server, so nobody else's gets through. */
  arguments: Record<string, unknown>;
  /** Unset when they are nested too deeply to print. */
  argumentsJson: string | undefined;
  retryCount = 0;
  /** Whether any of its tries may have been acted on. */
  mayHaveRun = false;
  /** The credits that are set aside, and charged if the call succeeds. */
  reservation: Reservation | undefined;
  readonly #createdAt = new Date();
  readonly #startedAt = performance.now();
  readonly #request: CallRequest;
  readonly #log: ExecutionLog;
  readonly #trace: CallTrace | undefined;
  /** Set once an outage has ended the call, so that no other row takes the place of the one that was lost. */
  #unrecorded: unknown;
  #hidingLinks: (secrecy: Secrecy) => Secrecy = (secrecy) => secrecy;

  constructor(request: CallRequest, identity: Identity, log: ExecutionLog) {
    this.#request = request;
    this.identity = identity;
    this.category = categoryOf(request.name);
    this.arguments = withoutContext(request.arguments);
    this.argumentsJson = isTooDeep(this.arguments) ? undefined : JSON.stringify(this.arguments);
    this.#log = log;
    if (!request.withTrace) return;

    const { wire } = (this.#trace = {
      headers: { ...identity.maskedHeaders },
      wire: [] as CallTrace['wire'],
    });
    this.tap = (direction, message) => {
      // Past the limit the newest message takes the last place, so the reply is always there.
      if (!isTooDeep(message))
        wire[Math.min(wire.length, MAX_WIRE_MESSAGES - 1)] = { direction, json: cut(this.#json(message)) };
    };
  }

  get secrecy(): Secrecy {
    return this.#hidingLinks(this.identity.secrecy());
  }

  attach(filled: { arguments: Record<string, unknown>; links: string[] }): void {
    this.arguments = filled.arguments;
    this.argumentsJson = JSON.stringify(filled.arguments);
    if (filled.links.length > 0) this.#hidingLinks = (secrecy) => hidingLinks(secrecy, filled.links);
  }

  /** No call goes out unless the log can be written. After a failure, only a row can show that it can. */
  get isLogFailing(): boolean {
    return this.#log.failure !== undefined;
  }

  /** Leaves a row that stands if Patchbay stops before the call ends. */
  writeUnfinished(why: string, fate: Fate = this.mayHaveRun ? 'unknown' : 'not_sent'): Promise<Recorded> {
    return this.#write('unknown', { error: why }, false).catch((error: unknown) => this.#giveUp(error, fate));
  }

  /** Resolves once the row is on disk. */
  write(status: Execution['status'], outcome: Outcome): Promise<Recorded> {
    if (this.#unrecorded) return Promise.reject(this.#unrecorded);
    return this.#write(status, outcome, true).catch((error: unknown) => this.#giveUp(error, fateOf(status)));
  }

  #giveUp(error: unknown, fate: Fate): never {
    throw (this.#unrecorded = explainOutage(error, fate));
  }

  async #write(status: Execution['status'], outcome: Outcome, hasEnded: boolean): Promise<Recorded> {
    const { target, caller, name } = this.#request;
    const wholeOutput = outcome.output ? this.#json(outcome.output, outcome.outputJson) : null;
    const wholeInput = this.argumentsJson ? this.#json(this.arguments, this.argumentsJson) : 'null';
    const input = cut(wholeInput);
    const output = wholeOutput && cut(wholeOutput);
    const durationMs = Math.round(performance.now() - this.#startedAt);
    await this.#log.write(
      {
        id: this.id,
        organizationId: target.organizationId,
        toolId: target.id,
        toolName: target.displayName,
        serverToolName: name.slice(0, 512),
        agentId: caller.agent?.id ?? null,
        contactId: caller.contact?.id ?? null,
        conversationId: caller.conversationId ?? null,
        actorId: caller.actorId,
        source: caller.source,
        status,
        category: this.category,
        input,
        output,
        error: outcome.error === undefined ? null : cut(outcome.error),
        inputCut: input !== wholeInput,
        outputCut: output !== wholeOutput,
        durationMs,
        retryCount: this.retryCount,
        credits: status === 'ok' ? (this.reservation?.price ?? 0) : 0,
        createdAt: this.#createdAt,
      },
      hasEnded,
    );
    const handingBack = hasEnded ? this.reservation?.release() : undefined;
    if (handingBack) await handingBack;
    return { executionId: this.id, durationMs, retryCount: this.retryCount, trace: this.#trace };
  }

  #json(value: unknown, json?: string): string {
    // Twice what is kept, since restoring long integers shortens the text.
    return restoreIntegers(this.secrecy.log.json(value, json, 2 * LIMITS.loggedBytes));
  }
}
