import { setTimeout as sleep } from 'node:timers/promises';
import type { ReadResourceResult } from '@modelcontextprotocol/client';
import { cardFrom, cardUriOf, embeddedCard, unreadableCard } from '@/lib/mcp/cards';
import { cancelled, McpFailure } from '@/lib/mcp/failure';
import type { CallResult, CardResource } from '@/lib/mcp/types';
import { PatchbayError } from '@/lib/platform/errors';
import { formatBytes, isTooDeep, LIMITS } from '@/lib/platform/limits';
import { CallRecord } from './call-record';
import type { ExecutionLog } from './execution-log';
import { refusalByName, refusalFor } from './rules/allowlist';
import { retryDelay } from './rules/retries';
import type {
  AnsweredCall,
  Caller,
  CallOutcome,
  CallRequest,
  CatalogEntry,
  ToolCatalog,
  ToolTarget,
  UnansweredCall,
} from './types';
import { upstreamError } from './upstream-error';
import type { Upstreams, Visit } from './upstreams';

const IN_FLIGHT = 'The call was sent and no reply has been recorded. It may have run.';

/** Every call, whoever makes it: permit, find the session, send, retry, shape the result, record. */
export class CallPipeline {
  readonly #upstreams: Upstreams;
  readonly #log: ExecutionLog;
  readonly #running = new Set<Promise<unknown>>();

  constructor(upstreams: Upstreams, log: ExecutionLog) {
    this.#upstreams = upstreams;
    this.#log = log;
  }

  /** Refusals and failures are outcomes too. Whatever it answers is already in the log. */
  call(request: CallRequest): Promise<CallOutcome> {
    const outcome = this.#call(request).finally(() => this.#running.delete(outcome));
    this.#running.add(outcome);
    return outcome;
  }

  /** Logs a refusal that the caller decided, such as a denied approval. */
  async refuse(request: CallRequest, reason: string): Promise<UnansweredCall> {
    const error = new PatchbayError('TOOL_NOT_ALLOWED', reason);
    return { status: 'refused', error, ...(await this.#record(request).write('refused', { error: reason })) };
  }

  catalog(
    target: ToolTarget,
    options: { conversationId?: string; fresh?: boolean } = {},
  ): Promise<ToolCatalog> {
    return this.#visiting(target, options.conversationId, (visit) => visit.catalog(options.fresh));
  }

  async readResource(target: ToolTarget, caller: Caller, uri: string): Promise<ReadResourceResult> {
    if (!target.isActive || !uri.startsWith('ui://')) {
      throw new PatchbayError('TOOL_NOT_ALLOWED', 'Only ui:// resources of an active tool can be read.');
    }
    const { contents } = await this.#visiting(target, caller.conversationId, (visit) =>
      visit.inSession((session) => session.readResource(uri)),
    );
    return this.#upstreams.secrecy(target).result.value({ contents });
  }

  /** Resolves when the calls that are running now have been recorded. */
  async drain(): Promise<void> {
    await Promise.allSettled(this.#running);
  }

  async #call(request: CallRequest): Promise<CallOutcome> {
    const { target, caller, signal } = request;
    const record = this.#record(request);
    const visit = this.#upstreams.visit(target, caller.conversationId, signal);
    let entry: CatalogEntry | undefined;
    try {
      checkRequest(request, record);
      for (; ; record.retryCount++) {
        try {
          entry ??= permit(await visit.catalog(), request);
          return await this.#send(request, entry, visit, record);
        } catch (error) {
          const delay =
            error instanceof McpFailure
              ? retryDelay(error, entry?.safeToResend ?? true, record.retryCount)
              : null;
          if (delay === null) throw error;
          await sleep(delay, undefined, { signal });
        }
      }
    } catch (error) {
      return await this.#unanswered(request, entry, error, record);
    } finally {
      visit.release();
    }
  }

  async #send(
    request: CallRequest,
    entry: CatalogEntry,
    visit: Visit,
    record: CallRecord,
  ): Promise<AnsweredCall> {
    const { target, signal, onProgress } = request;
    // Recorded before it is sent, so that a crash leaves a row that says the outcome is unknown.
    if (!entry.safeToResend) await record.write('unknown', { error: IN_FLIGHT });

    const secrets = this.#upstreams.secrecy(target).result;
    const answer = await visit.inSession((session) =>
      session.call(entry.listed, request.arguments, {
        signal,
        tap: record.tap,
        onProgress: onProgress && ((progress) => onProgress(secrets.value(progress))),
      }),
    );

    const status = answer.isError ? 'tool_error' : 'ok';
    const result = request.verbatim ? answer : secrets.value(answer);
    const recorded = await record.write(status, { result: answer });
    const card =
      request.withCard && status === 'ok' ? await this.#findCard(target, entry, result, visit) : undefined;
    return { status, result, entry, card, ...recorded };
  }

  async #findCard(
    target: ToolTarget,
    entry: CatalogEntry,
    result: CallResult,
    visit: Visit,
  ): Promise<CardResource | undefined> {
    const uri = cardUriOf(result._meta) ?? entry.cardUri;
    if (!uri) return undefined;
    const embedded = embeddedCard(result, uri);
    if (embedded) return cardFrom(uri, embedded);
    const secrecy = this.#upstreams.secrecy(target);
    try {
      const { contents } = await visit.inSession((session) => session.readResource(uri));
      return secrecy.result.value(cardFrom(uri, contents.find((copy) => copy.uri === uri) ?? contents[0]));
    } catch (error) {
      if (!(error instanceof McpFailure)) throw error;
      return unreadableCard(uri, error.explain(secrecy.log.text));
    }
  }

  async #unanswered(
    request: CallRequest,
    entry: CatalogEntry | undefined,
    thrown: unknown,
    record: CallRecord,
  ): Promise<UnansweredCall> {
    if (thrown instanceof PatchbayError) {
      return {
        status: 'refused',
        error: thrown,
        ...(await record.write('refused', { error: thrown.message })),
      };
    }
    const failure =
      thrown instanceof McpFailure ? thrown : request.signal?.aborted ? cancelled(false) : undefined;
    if (!failure) throw thrown;
    const isUnknown = failure.facts.mayHaveRun && entry?.safeToResend === false;
    const status = isUnknown ? 'unknown' : 'failed';
    const error = upstreamError(failure, this.#upstreams.secrecy(request.target).log, isUnknown);
    return { status, error, ...(await record.write(status, { error: error.message })) };
  }

  async #visiting<Result>(
    target: ToolTarget,
    conversationId: string | undefined,
    work: (visit: Visit) => Promise<Result>,
  ): Promise<Result> {
    const visit = this.#upstreams.visit(target, conversationId);
    try {
      return await work(visit);
    } catch (error) {
      throw error instanceof McpFailure ? upstreamError(error, this.#upstreams.secrecy(target).log) : error;
    } finally {
      visit.release();
    }
  }

  #record(request: CallRequest): CallRecord {
    return new CallRecord(request, this.#log, this.#upstreams.secrecy(request.target).log);
  }
}

function checkRequest(request: CallRequest, record: CallRecord): void {
  const refusal = refusalByName(request.target, request.name, request.caller);
  if (refusal) throw new PatchbayError('TOOL_NOT_ALLOWED', refusal);
  if (record.argumentBytes > LIMITS.argumentBytes) {
    throw new PatchbayError(
      'PAYLOAD_TOO_LARGE',
      `The arguments are over the limit of ${formatBytes(LIMITS.argumentBytes)}.`,
    );
  }
  if (isTooDeep(request.arguments)) {
    throw new PatchbayError(
      'BAD_REQUEST',
      `The arguments are nested over the limit of ${LIMITS.jsonDepth} levels.`,
    );
  }
}

function permit(catalog: ToolCatalog, { name, caller }: CallRequest): CatalogEntry {
  const entry = catalog.entries.get(name);
  if (!entry) {
    const reason = catalog.malformed.find((skipped) => skipped.name === name)?.reason;
    throw new PatchbayError(
      'TOOL_NOT_ALLOWED',
      reason ? `"${name}" is skipped. ${reason}` : `The server lists no tool named "${name}".`,
    );
  }
  const refusal = refusalFor(entry, caller);
  if (refusal) throw new PatchbayError('TOOL_NOT_ALLOWED', refusal);
  return entry;
}
