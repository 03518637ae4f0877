import { LRUCache } from 'lru-cache';
import type { Provider } from '@/lib/features/models/schemas';
import { messageOf } from '@/lib/platform/errors';
import { convertSchema, type ConvertedSchema } from './convert';

/** A schema for the provider, or why there is none. */
export type Conversion = Partial<ConvertedSchema> & { problem?: string };

// While a catalog is cached the same objects come back. After that, and for other people, the same text does.
const byObject = new WeakMap<object, Partial<Record<Provider, Conversion>>>();
const byText = new LRUCache<string, Conversion>({
  maxSize: 8 * 1024 * 1024,
  sizeCalculation: ({ schema = {} }, key) => key.length + JSON.stringify(schema).length,
});

function convertUnlessKnown(inputSchema: object, provider: Provider): Conversion {
  const key = provider + JSON.stringify(inputSchema);
  let conversion = byText.get(key);
  if (conversion) return conversion;
  try {
    conversion = convertSchema(inputSchema, provider);
  } catch (error) {
    conversion = { problem: messageOf(error) };
  }
  byText.set(key, conversion);
  return conversion;
}

/** The result is shared, and must not be changed. */
export function conversionOf(inputSchema: object, provider: Provider): Conversion {
  const known = byObject.get(inputSchema) ?? {};
  byObject.set(inputSchema, known);
  return (known[provider] ??= convertUnlessKnown(inputSchema, provider));
}
