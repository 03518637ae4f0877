import {
  Client,
  type ElicitRequestParams,
  type ElicitResult,
  type PriorDiscovery,
  type ReadResourceResult,
} from '@modelcontextprotocol/client';
import { z } from 'zod';
import { unlessAborted } from '@/lib/platform/abort';
import { messageOf } from '@/lib/platform/errors';
import type { GuardedHttp } from '@/lib/platform/http/client';
import { isTooDeep, LIMITS } from '@/lib/platform/limits';
import { VERSION } from '@/lib/platform/package';
import { cancelled, failureOf, McpFailure, timedOut } from './failure';
import { Link, type Endpoint, type WireTap } from './transport';
import { transportOf } from './transport-kind';
import type { CallResult, Progress, ServerToolDefinition } from './types';

export interface SessionOptions extends Endpoint {
  timeoutMs: number;
  /** What an earlier session learned of the server's revision, so that this one need not probe. */
  prior?: PriorDiscovery;
  onListChanged?: () => void;
  /** Answers a server's form. Fields left out take their defaults. Without it, servers are told not to ask. */
  onElicit?: (form: ElicitRequestParams) => ElicitResult | Promise<ElicitResult>;
}

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  tap?: WireTap;
  /** How long progress can keep the call alive. */
  overallMs?: number;
}

const PROBE_MS = 5000;
const GOODBYE_MS = 2000;
const CAPABILITIES = {
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
};
// The SDK's own schema fails a whole page for one malformed server tool.
const toolPageSchema = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
export type ToolPage = z.output<typeof toolPageSchema>;

/** One MCP session with one server, as one identity. Every method throws only `McpFailure`. */
export class McpSession {
  readonly origin: string;
  readonly #options: SessionOptions;
  readonly #client: Client;
  readonly #link: Link;
  #isUsable = true;
  #taps = 0;

  private constructor(http: GuardedHttp, options: SessionOptions) {
    this.origin = options.url.origin;
    this.#options = options;
    this.#link = new Link(http, options);
    const probe = { timeoutMs: Math.min(PROBE_MS, options.timeoutMs / 2) };
    this.#client = new Client(
      { name: 'patchbay', version: VERSION },
      { capabilities: CAPABILITIES, versionNegotiation: { mode: 'auto', probe } },
    );
    this.#client.onclose = () => void (this.#isUsable = false);
    const { onElicit } = options;
    if (onElicit) {
      this.#client.registerCapabilities({ elicitation: { form: { applyDefaults: true } } });
      this.#client.setRequestHandler('elicitation/create', ({ params }) => onElicit(params));
    }
  }

  static async open(http: GuardedHttp, options: SessionOptions): Promise<McpSession> {
    const deadline = AbortSignal.timeout(options.timeoutMs);
    const prior = transportOf(options.url) === 'sse' ? ({ kind: 'legacy' } as const) : options.prior;
    try {
      return await new McpSession(http, options).#connect(prior, deadline);
    } catch (failure) {
      if (prior || deadline.aborted || !mayDislikeProbe(failure as McpFailure)) throw failure;
      return new McpSession(http, options).#connect({ kind: 'legacy' }, deadline);
    }
  }

  /** False once the session has ended, or the server has forgotten it. */
  get isUsable(): boolean {
    return this.#isUsable;
  }

  get revision(): string | undefined {
    return this.#client.getNegotiatedProtocolVersion();
  }

  /** From revision 2026-07-28 on. */
  get isModern(): boolean {
    return this.#client.getProtocolEra() === 'modern';
  }

  get serverName(): string | undefined {
    const server = this.#client.getServerVersion();
    return (server?.title ?? server?.name)?.slice(0, 100);
  }

  get verdict(): PriorDiscovery {
    const discover = this.#client.getDiscoverResult();
    return discover ? { kind: 'modern', discover } : { kind: 'legacy' };
  }

  listPage(cursor: string | undefined): Promise<ToolPage> {
    const request = { method: 'tools/list', params: cursor === undefined ? {} : { cursor } };
    return this.#translated(
      this.#client.request(request, toolPageSchema, { timeout: this.#options.timeoutMs }),
    );
  }

  readResource(uri: string): Promise<ReadResourceResult> {
    return this.#translated(
      this.#client.readResource({ uri }, { timeout: this.#options.timeoutMs, cacheMode: 'bypass' }),
    );
  }

  async call(
    definition: ServerToolDefinition,
    args: Record<string, unknown>,
    options: CallOptions,
  ): Promise<CallResult> {
    const { signal, onProgress, tap, overallMs = LIMITS.callMs } = options;
    if (signal?.aborted) throw cancelled(false);
    if (!this.#isUsable) {
      throw new McpFailure('session_unknown', `The MCP session with ${this.origin} had ended.`, {
        mayHaveRun: false,
      });
    }
    const stop = new AbortController();
    const cancel = (): void => stop.abort(cancelled(true));
    let overall: NodeJS.Timeout | undefined;
    const endsAt = Date.now() + overallMs;
    const relatedRequestId = tap && `tap-${this.#taps++}`;
    if (relatedRequestId) this.#link.taps.set(relatedRequestId, tap);
    signal?.addEventListener('abort', cancel);

    try {
      const result = await this.#client.callTool(
        { name: definition.name, arguments: args },
        {
          // Given an output schema, the SDK throws away a mismatching result after the server tool has run.
          toolDefinition: { name: definition.name, inputSchema: definition.inputSchema },
          signal: stop.signal,
          relatedRequestId,
          timeout: this.#options.timeoutMs,
          resetTimeoutOnProgress: true,
          onprogress: ({ progress, total, message }) => {
            overall ??= setTimeout(() => stop.abort(overran(this.origin, overallMs)), endsAt - Date.now());
            onProgress?.({ progress, total, message });
          },
        },
      );
      if (!isTooDeep(result)) return result;
      const message = `The reply from ${this.origin} is nested over the limit of ${LIMITS.jsonDepth} levels.`;
      throw new McpFailure('too_large', message, { mayHaveRun: true });
    } catch (error) {
      throw this.#failure(stop.signal.aborted ? stop.signal.reason : error);
    } finally {
      clearTimeout(overall);
      signal?.removeEventListener('abort', cancel);
      if (relatedRequestId) this.#link.taps.delete(relatedRequestId);
    }
  }

  /** Ends the session at the server too. Never throws, and never waits long for a server that hangs. */
  async close(): Promise<void> {
    this.#isUsable = false;
    await unlessAborted(this.#link.endSession(), AbortSignal.timeout(GOODBYE_MS)).catch(() => {});
    await this.#link.transport.close();
  }

  async #connect(prior: PriorDiscovery | undefined, deadline: AbortSignal): Promise<McpSession> {
    const { timeoutMs, onListChanged } = this.#options;
    try {
      await unlessAborted(
        this.#client.connect(this.#link.transport, { prior, timeout: timeoutMs }),
        deadline,
      );
    } catch (error) {
      const failure = deadline.aborted
        ? timedOut(this.origin, timeoutMs)
        : this.#failure(foreignEndpoint(error, this.origin));
      void this.close();
      throw failure.beforeSending();
    }
    if (this.isModern) assumeCompleteResults(this.#link);
    this.#link.watch();
    if (onListChanged) this.#followListChanges(onListChanged);
    return this;
  }

  #followListChanges(onListChanged: () => void): void {
    this.#client.setNotificationHandler('notifications/tools/list_changed', onListChanged);
    if (this.isModern && this.#client.getServerCapabilities()?.tools?.listChanged) {
      // Without the subscription the catalog still expires, so its failure costs nothing but freshness.
      this.#client.listen({ toolsListChanged: true }).catch(() => {});
    }
  }

  #translated<Result>(request: Promise<Result>): Promise<Result> {
    return request.catch((error: unknown) => {
      throw this.#failure(error);
    });
  }

  #failure(error: unknown): McpFailure {
    const context = {
      origin: this.origin,
      timeoutMs: this.#options.timeoutMs,
      hadSession: this.#link.hasSession,
    };
    const failure = failureOf(this.#link.streamFailure ?? error, context);
    // A sessionless server that refuses the request itself may have changed revision, so negotiate again.
    const mayHaveChanged = failure.kind === 'status' && !failure.facts.mayHaveRun && !context.hadSession;
    if (failure.kind === 'session_unknown' || mayHaveChanged) this.#isUsable = false;
    return failure;
  }
}

/** A result that names no type is complete. The SDK would throw it away, after the server tool has run. */
function assumeCompleteResults({ transport }: Link): void {
  const { onmessage } = transport;
  transport.onmessage = (message, extra) =>
    onmessage?.(
      'result' in message ? { ...message, result: { resultType: 'complete', ...message.result } } : message,
      extra,
    );
}

/** Some older servers crash on the probe for the newest revision, or ignore it, yet work without it. */
function mayDislikeProbe({ kind }: McpFailure): boolean {
  return ['status', 'protocol', 'timeout', 'interrupted'].includes(kind);
}

function overran(origin: string, milliseconds: number): McpFailure {
  const message = `${origin} reported progress but no result within the limit of ${milliseconds / 1000} s.`;
  return new McpFailure('overran', message, { mayHaveRun: true });
}

function foreignEndpoint(error: unknown, origin: string): unknown {
  const other = /^Endpoint origin does not match connection origin: (.*)/.exec(messageOf(error))?.[1];
  if (!other) return error;
  const message = `${origin} asks for its messages to be sent to another origin, ${other}. Nothing was sent there.`;
  return new McpFailure('redirect', message, { mayHaveRun: false });
}
