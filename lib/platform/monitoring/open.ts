import { pino, type DestinationStream, type Logger } from 'pino';
import type { Settings } from '../settings';
import { Metrics } from './metrics';
import { collectorIn } from './settings';
import type { Tracer } from './tracer';

export interface Monitoring {
  log: Logger;
  metrics: Metrics;
  /** Unset while traces are off. */
  tracer: Tracer | undefined;
}

// Libraries hang whole requests on their errors, headers included, so only the stack is logged.
const serializers = {
  err: (error: unknown) => (error instanceof Error ? (error.stack ?? error.message) : String(error)),
};

export async function openMonitoring(
  settings: Settings,
  logTo: DestinationStream = process.stderr,
): Promise<Monitoring> {
  let tracer: Tracer | undefined;
  function mixin(): object {
    const span = tracer?.current?.spanContext();
    return span ? { trace_id: span.traceId, span_id: span.spanId } : {};
  }
  const log = pino({ level: settings.PATCHBAY_LOG_LEVEL, base: null, serializers, mixin }, logTo);
  const metrics = new Metrics();
  const collector = collectorIn(settings);
  if (collector) {
    const [{ Tracer }, { openExporter }] = await Promise.all([import('./tracer'), import('./exporter')]);
    tracer = new Tracer(await openExporter(collector, log, metrics));
  }
  return { log, metrics, tracer };
}
