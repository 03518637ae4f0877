import { AsyncLocalStorage } from 'node:async_hooks';
import {
  defaultTextMapGetter,
  defaultTextMapSetter,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  type Attributes,
  type Span,
} from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import { BatchSpanProcessor, NodeTracerProvider, type SpanExporter } from '@opentelemetry/sdk-trace-node';
import { isPatchbayError } from '../errors';
import { VERSION } from '../package';

export interface Opening {
  name: string;
  kind: keyof typeof SpanKind;
  /** Only names, ids and numbers. Arguments, results, messages and URLs may hold secrets. */
  attributes: Attributes;
  /** Headers or `_meta`. Where they name a parent, the current span is only linked. */
  carrier?: unknown;
}

const LONGEST_TEXT = 256;

/**
 * Loaded only when traces are on. It is not registered globally, or Next.js would add spans of its own,
 * with whole URLs and error messages in them.
 */
export class Tracer {
  readonly #provider: NodeTracerProvider;
  readonly #current = new AsyncLocalStorage<Span>();
  readonly #failed = new WeakSet<Span>();
  readonly #propagator = new W3CTraceContextPropagator();

  constructor(exporter: SpanExporter) {
    this.#provider = new NodeTracerProvider({
      resource: defaultResource()
        .merge(resourceFromAttributes({ 'service.name': 'patchbay', 'service.version': VERSION }))
        .merge(detectResources({ detectors: [envDetector] })),
      spanLimits: { attributeValueLengthLimit: LONGEST_TEXT },
      spanProcessors: [new BatchSpanProcessor(exporter)],
    });
  }

  get current(): Span | undefined {
    return this.#current.getStore();
  }

  /** The span lasts as long as the work, and is the parent of those that the work opens. */
  async inSpan<Result>(opening: Opening, work: (span: Span) => Promise<Result>): Promise<Result> {
    const span = this.#start(opening);
    try {
      return await this.#current.run(span, work, span);
    } catch (error) {
      this.fail(span, isPatchbayError(error) ? error.code : '_OTHER');
      throw error;
    } finally {
      span.end();
    }
  }

  /** The first cause that is given stands. */
  fail(span: Span, type: string): void {
    if (this.#failed.has(span)) return;
    this.#failed.add(span);
    span.setAttribute('error.type', type).setStatus({ code: SpanStatusCode.ERROR });
  }

  /** All that a server is told. `tracestate` and `baggage` are a caller's own words, and stay here. */
  traceparentOf(span: Span): string | undefined {
    const carrier: { traceparent?: string } = {};
    this.#propagator.inject(trace.setSpan(ROOT_CONTEXT, span), carrier, defaultTextMapSetter);
    return carrier.traceparent;
  }

  /** Sends the spans that are waiting. A failure has been logged by the exporter. */
  close(): Promise<void> {
    return this.#provider.shutdown().catch(() => {});
  }

  #start({ name, kind, attributes, carrier }: Opening): Span {
    const { traceparent } = Object(carrier) as { traceparent?: unknown };
    const remote = trace.getSpan(
      this.#propagator.extract(ROOT_CONTEXT, { traceparent }, defaultTextMapGetter),
    );
    const { current } = this;
    const parent = remote ?? current;
    const links = remote && current ? [{ context: current.spanContext() }] : [];
    return this.#provider
      .getTracer('patchbay', VERSION)
      .startSpan(
        name.slice(0, LONGEST_TEXT),
        { kind: SpanKind[kind], attributes, links },
        parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT,
      );
  }
}
