import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ReadResourceResult } from '@modelcontextprotocol/client';
import { cancelled, McpFailure } from '@/lib/mcp/failure';
import { unlessAborted } from '@/lib/platform/abort';
import { PatchbayError } from '@/lib/platform/errors';
import { formatBytes, LIMITS } from '@/lib/platform/limits';
import type { Tracer } from '@/lib/platform/monitoring/tracer';
import { explainOutage } from '@/lib/platform/outage';
import type { Peers } from '@/lib/platform/replicas/peers';
import { CallRecord } from './call-record';
import { inCallSpan } from './call-span';
import { Dialogues } from './dialogues';
import type { ExecutionLog } from './execution-log';
import type { Identities, Who } from './identity';
import type { Meter } from './meter';
import { checkRequest, permittedEntry } from './permit';
import { retryDelay } from './rules/retries';
import { hidingLinks } from './rules/secrets';
import { send, type Dialogue } from './send';
import type {
  AskingCall,
  Caller,
  CallOutcome,
  CallRequest,
  CatalogEntry,
  Resumption,
  ToolCatalog,
  ToolTarget,
  UnansweredCall,
} from './types';
import { upstreamError } from './upstream-error';
import type { Upstreams, Visit } from './upstreams';

/** Every call, whoever makes it: permit, resolve the identity, reserve credit, send, retry, shape the result, record. */
export class CallPipeline {
  /** Tells of each call that failed for good, with its redacted error. */
  readonly events = new EventEmitter<{
    callFailed: [target: ToolTarget, failure: McpFailure, error: string];
  }>();
  readonly #dialogues: Dialogues;
  #onIdle: (() => void)[] = [];

  constructor(
    private readonly identities: Identities,
    private readonly upstreams: Upstreams,
    private readonly meter: Meter,
    private readonly log: ExecutionLog,
    peers: Peers,
    private readonly tracer?: Tracer,
  ) {
    this.#dialogues = new Dialogues(peers, {
      run: (request, dialogue) => this.#call(request, dialogue),
      refuse: (request, reason) => this.refuse(request, reason),
      stillHolds: (request, identity) => this.identities.stillHolds(request, identity),
    });
  }

  /** Why the log's last commit failed, if it did. */
  get logFailure(): unknown {
    return this.log.failure;
  }

  /** Refusals and failures are outcomes too. Whatever it answers is already in the log. A server's question is cancelled. */
  call(request: CallRequest): Promise<CallOutcome> {
    return this.#call(request, undefined) as Promise<CallOutcome>;
  }

  /** `call` for a caller that can put a server's questions to a person, and come back with the answers. */
  converse(request: CallRequest & { resume?: Resumption }): Promise<CallOutcome | AskingCall> {
    return this.#dialogues.converse(request, request.resume);
  }

  /** Resolves if the call ends while its questions are open, as when the server stops waiting for an answer. */
  whenEnded(state: string): Promise<unknown> | undefined {
    return this.#dialogues.whenEnded(state);
  }

  /** Whether the call was held open by a process that has gone. */
  isLost(state: string): Promise<boolean> {
    return this.#dialogues.isLost(state);
  }

  /** Gives up on a call whose questions will not be answered. */
  dismiss(state: string): void {
    this.#dialogues.dismiss(state);
  }

  /** Logs a refusal that the caller decided, such as a denied approval. */
  async refuse(request: CallRequest, reason: string): Promise<UnansweredCall> {
    return unanswered(await this.#record(request), new PatchbayError('TOOL_NOT_ALLOWED', reason));
  }

  /** Logs a failure that the caller met, such as a listing that a reply had to go without. */
  async fail(request: CallRequest, reason: string): Promise<void> {
    await (await this.#record(request)).write('failed', { error: reason });
  }

  catalog(target: ToolTarget, who: Who, { fresh = false } = {}): Promise<ToolCatalog> {
    return this.#visiting(target, who, (visit) => visit.catalog(fresh));
  }

  /** The `links` are hidden from the reader, as a call's are. */
  async readResource(
    target: ToolTarget,
    caller: Caller,
    uri: string,
    links: string[] = [],
  ): Promise<ReadResourceResult> {
    if (!target.isActive || !uri.startsWith('ui://')) {
      throw new PatchbayError('TOOL_NOT_ALLOWED', 'Only ui:// resources of an active tool can be read.');
    }
    return this.#visiting(target, caller, async ({ inSession, identity }) => {
      const { contents } = await inSession((session) => session.readResource(uri));
      const bytes = (copy: (typeof contents)[number]): number =>
        'text' in copy ? Buffer.byteLength(copy.text) : Buffer.byteLength(copy.blob, 'base64');
      if (contents.some((copy) => bytes(copy) > LIMITS.cardBytes)) {
        throw new PatchbayError(
          'PAYLOAD_TOO_LARGE',
          `The card's HTML is over the limit of ${formatBytes(LIMITS.cardBytes)}.`,
        );
      }
      const { result } = hidingLinks(identity.secrecy(), links);
      // Read byte for byte, so that a blob which is no text comes back as it was.
      const redacted = (blob: string): string =>
        Buffer.from(result.text(Buffer.from(blob, 'base64').toString('latin1')), 'latin1').toString('base64');
      return result.value({
        contents: contents.map((copy) => ('blob' in copy ? { ...copy, blob: redacted(copy.blob) } : copy)),
      });
    });
  }

  /** For stopping: resolves when no call is running. Those that wait for a person are cancelled. */
  async drain(): Promise<void> {
    this.#dialogues.close();
    if (this.log.running > 0) await new Promise<void>((resolve) => this.#onIdle.push(resolve));
  }

  #call(request: CallRequest, dialogue: Dialogue | undefined): Promise<CallOutcome | AskingCall> {
    if (!this.tracer) return this.#run(request, dialogue);
    return inCallSpan(this.tracer, request, (traced) => this.#run(traced, dialogue));
  }

  async #run(request: CallRequest, dialogue: Dialogue | undefined): Promise<CallOutcome | AskingCall> {
    const { target, signal } = request;
    let record: CallRecord | undefined;
    let visit: Visit | undefined;
    let entry: CatalogEntry | undefined;
    this.log.running++;
    try {
      record = await this.#record(request);
      checkRequest(request, record.argumentsJson);
      if (record.identity.refusal) throw record.identity.refusal;
      visit = this.upstreams.visit(target, record.identity, signal);
      for (; ; record.retryCount++) {
        try {
          if (!entry) {
            entry = permittedEntry(await visit.catalog(), request);
            record.reservation = await this.meter.reserve(target.organizationId, record.category);
            if (request.withFiles) record.attach(await request.withFiles(entry.definition, record.arguments));
          }
          return await send({ request, entry, visit, record, dialogue });
        } catch (error) {
          if (!(error instanceof McpFailure)) throw error;
          record.mayHaveRun ||= error.facts.mayHaveRun;
          const delay = retryDelay(error, entry?.safeToResend ?? true, record.retryCount);
          if (delay === null) throw error;
          await unlessAborted(sleep(delay), signal);
          if (!(await this.identities.stillHolds(request, record.identity))) throw error;
        }
      }
    } catch (error) {
      const isKnown = error instanceof PatchbayError || error instanceof McpFailure;
      if (!record || (!isKnown && !signal?.aborted))
        throw explainOutage(error, record?.mayHaveRun ? 'unknown' : 'not_sent');
      if (error instanceof McpFailure)
        this.events.emit('callFailed', target, error, error.explain(record.secrecy.log.text));
      return await unanswered(record, isKnown ? error : cancelled(false), entry);
    } finally {
      visit?.release();
      void record?.reservation?.release();
      if (--this.log.running === 0) for (const resolve of this.#onIdle.splice(0)) resolve();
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

/** An idempotent write is safe to resend, and still a write. */
function mayChangeData({ safeToResend, definition }: CatalogEntry, { category }: CallRecord): boolean {
  return !safeToResend || (category === 'write' && definition.annotations?.readOnlyHint !== true);
}

async function unanswered(
  record: CallRecord,
  cause: PatchbayError | McpFailure,
  entry?: CatalogEntry,
): Promise<UnansweredCall> {
  const isRefusal = cause instanceof PatchbayError;
  const isUnknown = !isRefusal && record.mayHaveRun && entry !== undefined && mayChangeData(entry, record);
  const status = isRefusal ? 'refused' : isUnknown ? 'unknown' : 'failed';
  const error = isRefusal ? cause : upstreamError(cause, record.secrecy.log, isUnknown);
  return { status, error, ...(await record.write(status, { error: error.message })) };
}
