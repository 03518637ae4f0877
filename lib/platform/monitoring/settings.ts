import { z } from 'zod';
import { StartError } from '../start-error';

const text = z.string().optional();
const word = z.string().toLowerCase().optional();

/** They are judged only when traces are on, since a platform may set them for every program that it runs. */
export const traceSettings = {
  OTEL_SDK_DISABLED: word,
  OTEL_TRACES_EXPORTER: word,
  OTEL_EXPORTER_OTLP_ENDPOINT: text,
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: text,
  OTEL_EXPORTER_OTLP_PROTOCOL: word,
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: word,
};

type TraceSettings = z.output<z.ZodObject<typeof traceSettings>>;

export interface Collector {
  url: string;
  protocol: 'http/protobuf' | 'http/json';
}

const exporterSchema = z.enum(['otlp'], 'must be otlp or none').optional();
const protocolSchema = z
  .enum(
    ['http/protobuf', 'http/json'],
    'must be http/protobuf or http/json. Collectors take both on port 4318',
  )
  .optional();
const endpointSchema = z
  .url({ protocol: /^https?$/, error: 'must be a URL such as http://localhost:4318' })
  .optional();

/** Where traces go, or null when they are off. https://opentelemetry.io/docs/specs/otel/protocol/exporter/ */
export function collectorIn(settings: TraceSettings): Collector | null {
  const isAskedFor =
    settings.OTEL_TRACES_EXPORTER ??
    settings.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT ??
    settings.OTEL_EXPORTER_OTLP_ENDPOINT;
  if (!isAskedFor || settings.OTEL_TRACES_EXPORTER === 'none' || settings.OTEL_SDK_DISABLED === 'true')
    return null;

  function read<Value>(name: keyof TraceSettings, schema: z.ZodType<Value>): Value {
    const parsed = schema.safeParse(settings[name]);
    if (parsed.success) return parsed.data;
    throw new StartError(`${name} ${parsed.error.issues[0]?.message}.`);
  }
  const base = (): string => read('OTEL_EXPORTER_OTLP_ENDPOINT', endpointSchema) ?? 'http://localhost:4318';
  read('OTEL_TRACES_EXPORTER', exporterSchema);
  return {
    url:
      read('OTEL_EXPORTER_OTLP_TRACES_ENDPOINT', endpointSchema) ?? `${base().replace(/\/$/, '')}/v1/traces`,
    protocol:
      read('OTEL_EXPORTER_OTLP_TRACES_PROTOCOL', protocolSchema) ??
      read('OTEL_EXPORTER_OTLP_PROTOCOL', protocolSchema) ??
      'http/protobuf',
  };
}
