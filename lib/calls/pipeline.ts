import { setTimeout as sleep } from 'node:timers/promises';
import type { ReadResourceResult } from '@modelcontextprotocol/client';
import { cancelled, McpFailure } from '@/lib/mcp/failure';
import { PatchbayError } from '@/lib/platform/errors';
import { CallRecord } from './call-record';
import type { ExecutionLog } from './execution-log';
import { findCard } from './find-card';
import type { Identities, Who } from './identity';
import { checkRequest, permittedEntry } from './permit';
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

/** Every call, whoever makes it: permit, resolve the identity, send, retry, shape the result, record. */
export class CallPipeline {
  readonly #running = new Set<Promise<unknown>>();

  constructor(
    private readonly identities: Identities,
    private readonly upstreams: Upstreams,
    private readonly log: ExecutionLog,
  ) {}

  /** Refusals and failures are outcomes too. Whatever it answers is already in the log. */
  call(request: CallRequest): Promise<CallOutcome> {
    const outcome = this.#call(request).finally(() => this.#running.delete(outcome));
    this.#running.add(outcome);
    return outcome;
  }

  /** Logs a refusal that the caller decided, such as a denied approval. */
  async refuse(request: CallRequest, reason: string): Promise<UnansweredCall> {
    return unanswered(await this.#record(request), new PatchbayError('TOOL_NOT_ALLOWED', reason));
  }

  catalog(target: ToolTarget, who: Who, { fresh = false } = {}): Promise<ToolCatalog> {
    return this.#visiting(target, who, (visit) => visit.catalog(fresh));
  }

  async readResource(target: ToolTarget, caller: Caller, uri: string): Promise<ReadResourceResult> {
    if (!target.isActive || !uri.startsWith('ui://')) {
      throw new PatchbayError('TOOL_NOT_ALLOWED', 'Only ui:// resources of an active tool can be read.');
    }
    return this.#visiting(target, caller, async ({ inSession, identity }) => {
      const { contents } = await inSession((session) => session.readResource(uri));
      return identity.secrecy().result.value({ contents });
    });
  }

  /** Resolves when the calls that are running now have been recorded. */
  async drain(): Promise<void> {
    await Promise.allSettled(this.#running);
  }

  async #call(request: CallRequest): Promise<CallOutcome> {
    const { target, signal } = request;
    const record = await this.#record(request);
    let visit: Visit | undefined;
    let entry: CatalogEntry | undefined;
    try {
      checkRequest(request);
      if (record.identity.refusal) throw record.identity.refusal;
      visit = this.upstreams.visit(target, record.identity, signal);
      for (; ; record.retryCount++) {
        try {
          entry ??= permittedEntry(await visit.catalog(), request);
          return await send(request, entry, visit, record);
        } catch (error) {
          const delay =
            error instanceof McpFailure
              ? retryDelay(error, entry?.safeToResend ?? true, record.retryCount)
              : null;
          if (delay === null) throw error;
          await sleep(delay, undefined, { signal });
          if (!(await this.identities.stillHolds(request, record.identity))) throw error;
        }
      }
    } catch (error) {
      const isKnown = error instanceof PatchbayError || error instanceof McpFailure;
      if (!isKnown && !signal?.aborted) throw error;
      return await unanswered(record, isKnown ? error : cancelled(false), entry);
    } finally {
      visit?.release();
    }
  }

  async #visiting<Result>(
    target: ToolTarget,
    who: Who,
    work: (visit: Visit) => Promise<Result>,
  ): Promise<Result> {
    const identity = await this.identities.resolve(target, who);
    if (identity.refusal) throw identity.refusal;
    const visit = this.upstreams.visit(target, identity);
    try {
      return await work(visit);
    } catch (error) {
      throw error instanceof McpFailure ? upstreamError(error, identity.secrecy().log) : error;
    } finally {
      visit.release();
    }
  }

  /** The identity comes first even for a refusal, because its secrets must be kept out of that row too. */
  async #record(request: CallRequest): Promise<CallRecord> {
    return new CallRecord(request, await this.identities.resolve(request.target, request.caller), this.log);
  }
}

async function send(
  request: CallRequest,
  entry: CatalogEntry,
  visit: Visit,
  record: CallRecord,
): Promise<AnsweredCall> {
  const { signal, onProgress } = request;
  const { secrecy } = visit.identity;
  // Recorded before it is sent, so that a crash leaves a row that says the outcome is unknown.
  if (!entry.safeToResend) await record.write('unknown', { error: IN_FLIGHT });

  const answer = await visit.inSession((session) =>
    session.call(entry.listed, request.arguments, {
      signal,
      tap: record.tap,
      onProgress: onProgress && ((progress) => onProgress(secrecy().result.value(progress))),
    }),
  );

  const status = answer.isError ? 'tool_error' : 'ok';
  const result = secrecy()[request.keepsEchoedHeaders ? 'tokens' : 'result'].value(answer);
  const recorded = await record.write(status, { result: answer });
  const card = request.withCard && status === 'ok' ? await findCard(entry, result, visit) : undefined;
  return { status, result, entry, card, ...recorded };
}

async function unanswered(
  record: CallRecord,
  cause: PatchbayError | McpFailure,
  entry?: CatalogEntry,
): Promise<UnansweredCall> {
  const isRefusal = cause instanceof PatchbayError;
  const isUnknown = !isRefusal && cause.facts.mayHaveRun && entry?.safeToResend === false;
  const status = isRefusal ? 'refused' : isUnknown ? 'unknown' : 'failed';
  const error = isRefusal ? cause : upstreamError(cause, record.identity.secrecy().log, isUnknown);
  return { status, error, ...(await record.write(status, { error: error.message })) };
}
