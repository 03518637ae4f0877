import type { Pool } from 'pg';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Execution } from '../database/generated/client';
import { ExecutionSource, ExecutionStatus } from '../database/generated/enums';
import { VERSION } from '../package';

/** What is read at each scrape. */
export interface Levels {
  runningCalls: () => number;
  sessions: () => number;
  /** By their purpose. SQLite has none. */
  pools: Record<string, Pool> | undefined;
}

const QUICK_SECONDS = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];
const USUAL_SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300];
const SLOW_SECONDS = [0.25, 0.5, 1, 2.5, 5, 10, 20, 40, 80, 160, 320];

/** Every label takes its values from a fixed list, so nothing that a user or a server names can end up in one. */
export class Metrics {
  readonly #registry = new Registry();
  #hasProcessMetrics = false;

  readonly #calls = this.#counter(
    'calls_total',
    'Calls that have ended and are in the log.',
    'status',
    'source',
  );
  readonly #callSeconds = this.#histogram('call', 'Calls, with their retries.', USUAL_SECONDS, 'source');
  readonly #retries = this.#counter('call_retries_total', 'Times that a call was sent again.');
  readonly #commitSeconds = this.#histogram('log_commit', 'Commits of the execution log.', QUICK_SECONDS);
  readonly #failedCommits = this.#counter(
    'log_commit_failures_total',
    'Failed commits of the execution log.',
  );

  readonly requests = this.#counter('http_requests_total', 'HTTP requests that have ended.', 'route', 'code');
  readonly requestSeconds = this.#histogram('http_request', 'HTTP requests.', USUAL_SECONDS, 'route');
  readonly replies = this.#counter('replies_total', "Runs of an agent's loop that have ended.", 'status');
  readonly runningReplies = this.#gauge('replies_running', "Runs of an agent's loop that are under way.");
  readonly modelRequests = this.#counter(
    'model_requests_total',
    'Requests to models.',
    'provider',
    'outcome',
  );
  readonly modelSeconds = this.#histogram('model_request', 'Requests to models.', SLOW_SECONDS, 'provider');
  readonly tokens = this.#counter(
    'model_tokens_total',
    'Tokens, as providers report them.',
    'provider',
    'type',
  );
  readonly refreshes = this.#counter('oauth_refreshes_total', 'Refreshes of OAuth tokens.', 'outcome');
  readonly spans = this.#counter('trace_spans_total', 'Spans that were sent to the collector.', 'outcome');

  constructor() {
    this.#gauge('build_info', 'The running version.', 'version').set({ version: VERSION }, 1);
    // An alert on a rate misses the first failure of a series that did not begin at zero.
    for (const source of Object.values(ExecutionSource))
      for (const status of Object.values(ExecutionStatus)) this.#calls.inc({ status, source }, 0);
    for (const outcome of ['ok', 'refused', 'failed']) this.refreshes.inc({ outcome }, 0);
  }

  /** Times one commit of the log, and counts the calls that end with it. */
  async committing(ended: readonly Execution[], commit: () => Promise<unknown>): Promise<void> {
    const startedAt = performance.now();
    try {
      await commit();
    } catch (error) {
      this.#failedCommits.inc();
      throw error;
    } finally {
      this.#commitSeconds.observe((performance.now() - startedAt) / 1000);
    }
    for (const { status, source, durationMs, retryCount } of ended) {
      this.#calls.inc({ status, source });
      this.#callSeconds.observe({ source }, durationMs / 1000);
      if (retryCount > 0) this.#retries.inc(retryCount);
    }
  }

  watch({ runningCalls, sessions, pools }: Levels): void {
    const calls = this.#gauge('calls_running', 'Calls that are under way.');
    const kept = this.#gauge('mcp_sessions', 'MCP sessions that are kept open at servers.');
    const connections = this.#gauge('database_connections', 'Connections to PostgreSQL.', 'pool', 'state');
    const limit = this.#gauge('database_connections_limit', 'The most connections of a pool.', 'pool');
    const waiting = this.#gauge('database_waiting', 'Queries that wait for a connection.', 'pool');
    this.#readLevels = () => {
      calls.set(runningCalls());
      kept.set(sessions());
      for (const [pool, { totalCount, idleCount, waitingCount, options }] of Object.entries(pools ?? {})) {
        connections.set({ pool, state: 'idle' }, idleCount);
        connections.set({ pool, state: 'used' }, totalCount - idleCount);
        limit.set({ pool }, options.max);
        waiting.set({ pool }, waitingCount);
      }
    };
  }

  async scrape(): Promise<{ contentType: string; text: string }> {
    const register = this.#registry;
    // They keep a timer and an observer going, which an instance that nobody scrapes does without.
    if (!this.#hasProcessMetrics) {
      this.#hasProcessMetrics = true;
      collectDefaultMetrics({ register });
      // Gauges with a counter's name. The same figures are there by type.
      for (const kind of ['handles', 'requests', 'resources'])
        register.removeSingleMetric(`nodejs_active_${kind}_total`);
    }
    this.#readLevels();
    return { contentType: register.contentType, text: await register.metrics() };
  }

  #readLevels = (): void => {};

  #counter<Label extends string = never>(name: string, help: string, ...labelNames: Label[]): Counter<Label> {
    return new Counter({ name: `patchbay_${name}`, help, labelNames, registers: [this.#registry] });
  }

  #gauge<Label extends string = never>(name: string, help: string, ...labelNames: Label[]): Gauge<Label> {
    return new Gauge({ name: `patchbay_${name}`, help, labelNames, registers: [this.#registry] });
  }

  #histogram<Label extends string = never>(
    subject: string,
    help: string,
    buckets: number[],
    ...labelNames: Label[]
  ): Histogram<Label> {
    const name = `patchbay_${subject}_duration_seconds`;
    return new Histogram({ name, help, buckets, labelNames, registers: [this.#registry] });
  }
}
