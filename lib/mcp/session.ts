import {
  Client,
  ProtocolError,
  ProtocolErrorCode,
  type PriorDiscovery,
  type ReadResourceResult,
} from '@modelcontextprotocol/client';
import { z } from 'zod';
import { unlessAborted, type StopSignal } from '@/lib/platform/abort';
import type { GuardedHttp } from '@/lib/platform/http/client';
import { isTooDeep, LIMITS } from '@/lib/platform/limits';
import { VERSION } from '@/lib/platform/package';
import { cancelled, failureOf, McpFailure, timedOut } from './failure';
import { Line } from './line';
import { mirroredArguments } from './param-headers';
import {
  NO_ANSWER,
  questionsInError,
  questionsInResult,
  readQuestion,
  type Answer,
  type Questions,
} from './questions';
import { mendResult } from './results';
import { RunningCalls, type RunningOptions } from './running-calls';
import { SseTransport } from './sse-transport';
import { StreamableTransport } from './streamable-transport';
import type { Endpoint, ServerTransport } from './transport';
import { transportOf } from './transport-kind';
import type { CallResult, Progress, ServerToolDefinition } from './types';
import { encodeHeaderValue } from './wire';

export interface SessionOptions extends Endpoint {
  timeoutMs: number;
  /** What an earlier session learned of the server's revision, so that this one need not probe. */
  prior?: PriorDiscovery;
  onListChanged?: () => void;
  /** Whether all of its calls will be one person's or one client's. */
  isPersonal?: boolean;
}

export interface CallOptions extends RunningOptions {
  signal?: StopSignal;
  onProgress?: (progress: Progress) => void;
  traceparent?: string;
  /** What goes with a call that is sent again after it ended with questions. */
  retry?: { inputResponses: Record<string, Answer>; requestState: string | undefined };
}

const PROBE_MS = 5000;
const GOODBYE_MS = 2000;
/** A call keeps its own clocks, because the SDK's cannot rest while a person is asked. */
const NEVER_MS = 2 ** 31 - 1;
const CAPABILITIES = {
  elicitation: { form: {}, url: {} },
  extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
};
// The SDK's own schema fails a whole page for one malformed server tool.
const toolPageSchema = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });
const UNCHECKED = z.unknown();
export type ToolPage = z.output<typeof toolPageSchema>;

/** One MCP session with one server, as one identity. Every method throws only `McpFailure`. */
export class McpSession {
  readonly origin: string;
  readonly #options: SessionOptions;
  readonly #client: Client;
  readonly #transport: ServerTransport;
  readonly #running: RunningCalls;
  #isUsable = true;
  #callCount = 0;

  private constructor(http: GuardedHttp, options: SessionOptions) {
    this.origin = options.url.origin;
    this.#options = options;
    const line = new Line(http, options);
    this.#transport =
      transportOf(options.url) === 'sse' ? new SseTransport(line) : new StreamableTransport(line);
    const { timeoutMs, isPersonal = false } = options;
    this.#running = new RunningCalls(this.#transport, { origin: this.origin, timeoutMs, isPersonal });
    const probe = { timeoutMs: Math.min(PROBE_MS, options.timeoutMs / 2) };
    this.#client = new Client(
      { name: 'patchbay', version: VERSION },
      { capabilities: CAPABILITIES, versionNegotiation: { mode: 'auto', probe } },
    );
    this.#client.onclose = () => void (this.#isUsable = false);
    this.#takeQuestions();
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
  ): Promise<CallResult | Questions> {
    const { signal, onProgress, retry, traceparent } = options;
    if (signal?.aborted) throw cancelled(false);
    if (!this.#isUsable) {
      throw new McpFailure('session_unknown', `The MCP session with ${this.origin} had ended.`, {
        mayHaveRun: false,
      });
    }
    const transport = this.#transport;
    const call = this.#running.start(options);
    const relatedRequestId = this.#callCount++;
    const cancel = (): void => transport.cancel(call, cancelled(true));
    transport.watchers.set(relatedRequestId, call);
    signal?.addEventListener('abort', cancel);

    try {
      const params = { name: definition.name, arguments: args, ...retry };
      const request = {
        method: 'tools/call',
        params: traceparent ? { ...params, _meta: { traceparent } } : params,
      };
      // The SDK's `callTool` would throw away a result that is odd or breaks its output schema, after the server tool has run.
      await this.#client.request(request, UNCHECKED, {
        headers: transport.isModern ? paramHeaders(definition, args) : undefined,
        relatedRequestId,
        timeout: NEVER_MS,
        onprogress: ({ progress, total, message }) => {
          call.progressed();
          onProgress?.({ progress, total, message });
        },
      });
      if (isTooDeep(call.result)) {
        const message = `The reply from ${this.origin} is nested over the limit of ${LIMITS.jsonDepth} levels.`;
        throw new McpFailure('too_large', message, { mayHaveRun: true });
      }
      const { resultType, ...result } = call.result ?? {};
      if (!transport.isModern || resultType !== 'input_required') return mendResult(result);
      return questionsInResult(this.origin, result['inputRequests'], result['requestState']);
    } catch (error) {
      const wantsVisit =
        error instanceof ProtocolError && error.code === ProtocolErrorCode.UrlElicitationRequired;
      const questions = wantsVisit ? questionsInError(error.data) : undefined;
      if (questions) return questions;
      throw this.#failure(error);
    } finally {
      signal?.removeEventListener('abort', cancel);
      transport.watchers.delete(relatedRequestId);
      this.#running.end(call);
    }
  }

  /** Ends the session at the server too. Never throws, and never waits long for a server that hangs. */
  async close(): Promise<void> {
    this.#isUsable = false;
    await unlessAborted(this.#transport.endSession(), AbortSignal.timeout(GOODBYE_MS)).catch(() => {});
    await this.#transport.close();
  }

  async #connect(prior: PriorDiscovery | undefined, deadline: AbortSignal): Promise<McpSession> {
    const { timeoutMs, onListChanged } = this.#options;
    try {
      await unlessAborted(this.#client.connect(this.#transport, { prior, timeout: timeoutMs }), deadline);
    } catch (error) {
      const failure = deadline.aborted ? timedOut(this.origin, timeoutMs) : this.#failure(error);
      void this.close();
      throw failure.beforeSending();
    }
    this.#transport.isModern = this.isModern;
    if (onListChanged) this.#followListChanges(onListChanged);
    return this;
  }

  #takeQuestions(): void {
    const { sources } = this.#transport;
    this.#client.setRequestHandler('elicitation/create', async ({ params }, { mcpReq }) => {
      const source = sources.get(mcpReq.id);
      // Its call may end first, and then the question is never replied to.
      sources.delete(mcpReq.id);
      const question = readQuestion(params);
      if (!question) return { ...NO_ANSWER };
      return { ...(await this.#running.ask(question, source)) };
    });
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
      hadSession: this.#transport.hasSession,
    };
    const failure = failureOf(error, context);
    // A sessionless server that refuses the request itself may have changed revision, so negotiate again.
    const mayHaveChanged = failure.kind === 'status' && !failure.facts.mayHaveRun && !context.hadSession;
    if (failure.kind === 'session_unknown' || mayHaveChanged) this.#isUsable = false;
    return failure;
  }
}

function paramHeaders({ inputSchema }: ServerToolDefinition, args: unknown): Record<string, string> {
  return Object.fromEntries(
    mirroredArguments(inputSchema, args).map(({ header, value }) => [
      header,
      encodeHeaderValue(String(value)),
    ]),
  );
}

/** Some older servers crash on the probe for the newest revision, or ignore it, yet work without it. */
function mayDislikeProbe({ kind }: McpFailure): boolean {
  return ['status', 'protocol', 'timeout', 'interrupted'].includes(kind);
}
