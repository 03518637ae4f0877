import type { WireTap } from '@/lib/mcp/transport';
import type { CallResult } from '@/lib/mcp/types';
import type { Execution } from '@/lib/platform/database/generated/client';
import { restoreIntegers } from '@/lib/platform/exact-json';
import { newId } from '@/lib/platform/ids';
import { isTooDeep, LIMITS } from '@/lib/platform/limits';
import type { ExecutionLog } from './execution-log';
import type { Identity } from './identity';
import { categoryOf } from './rules/words';
import type { CallRequest, CallTrace, Recorded } from './types';

const MAX_WIRE_MESSAGES = 50;
const encoder = new TextEncoder();
const scratch = new Uint8Array(LIMITS.loggedBytes);

/** At most 32 KB of the text, ending on a whole character. */
function cut(text: string): string {
  return text.length * 3 <= LIMITS.loggedBytes ? text : text.slice(0, encoder.encodeInto(text, scratch).read);
}

/** One call's way into the execution log. Everything is redacted first and cut second. */
export class CallRecord {
  readonly identity: Identity;
  readonly tap: WireTap | undefined;
  retryCount = 0;
  readonly #id = newId('exec');
  readonly #createdAt = new Date();
  readonly #startedAt = performance.now();
  readonly #request: CallRequest;
  readonly #log: ExecutionLog;
  readonly #trace: CallTrace | undefined;

  constructor(request: CallRequest, identity: Identity, log: ExecutionLog) {
    this.#request = request;
    this.identity = identity;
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

  /** Resolves once the row is on disk. */
  async write(
    status: Execution['status'],
    outcome: { result?: CallResult; error?: string },
  ): Promise<Recorded> {
    const { target, caller, name } = this.#request;
    const wholeOutput = outcome.result ? this.#json(outcome.result) : null;
    const wholeInput = isTooDeep(this.#request.arguments) ? 'null' : this.#json(this.#request.arguments);
    const input = cut(wholeInput);
    const output = wholeOutput && cut(wholeOutput);
    const durationMs = Math.round(performance.now() - this.#startedAt);
    await this.#log.write({
      id: this.#id,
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
      category: categoryOf(name),
      input,
      output,
      error: outcome.error === undefined ? null : cut(outcome.error),
      inputCut: input !== wholeInput,
      outputCut: output !== wholeOutput,
      durationMs,
      retryCount: this.retryCount,
      credits: 0,
      createdAt: this.#createdAt,
    });
    return { executionId: this.#id, durationMs, retryCount: this.retryCount, trace: this.#trace };
  }

  #json(value: unknown): string {
    return restoreIntegers(this.identity.secrecy().log.json(value));
  }
}
