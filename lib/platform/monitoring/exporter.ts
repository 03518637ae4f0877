import { ExportResultCode } from '@opentelemetry/core';
import type { SpanExporter } from '@opentelemetry/sdk-trace-node';
import type { Logger } from 'pino';
import type { Metrics } from './metrics';
import type { Collector } from './settings';

/**
 * The SDK's exporter, which by itself fails in silence. It does without the guarded client: only the operator can
 * name a collector, and one is seldom public. Headers, compression and certificates come from its own `OTEL_*` settings.
 */
export async function openExporter(
  { url, protocol }: Collector,
  log: Logger,
  metrics: Metrics,
): Promise<SpanExporter> {
  const { OTLPTraceExporter } = await (protocol === 'http/json'
    ? import('@opentelemetry/exporter-trace-otlp-http')
    : import('@opentelemetry/exporter-trace-otlp-proto'));
  const exporter = new OTLPTraceExporter({ url });
  let isFailing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        const hasFailed = result.code === ExportResultCode.FAILED;
        metrics.spans.inc({ outcome: hasFailed ? 'failed' : 'ok' }, spans.length);
        if (hasFailed && !isFailing)
          log.warn({ problem: result.error?.message }, 'Traces cannot be exported');
        if (isFailing && !hasFailed) log.info('Traces are exported again');
        isFailing = hasFailed;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}
