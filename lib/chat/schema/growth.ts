import type { CatalogEntry, ToolCatalog } from '@/lib/calls/types';
import { messageOf } from '@/lib/platform/errors';
import { inlineReferences, MAX_BYTES } from './inline';

const SHARED_MB = 8;
const OUT_OF_ROOM = `Its input schema grows when references are inlined, and the schemas listed before it have used up the ${SHARED_MB} MB by which one server's may grow.`;

const known = new WeakMap<ToolCatalog['entries'], ReadonlyMap<string, string>>();

function findProblems(entries: Iterable<CatalogEntry>): Map<string, string> {
  const problems = new Map<string, string>();
  let shared = SHARED_MB * MAX_BYTES;
  for (const { name, definition } of entries) {
    const text = JSON.stringify(definition.inputSchema);
    if (!/"\$(ref|dynamicRef|recursiveRef)"/.test(text)) continue;
    const own = 2 * text.length + 2048;
    const meter = { bytes: 0, limit: Math.min(own + shared, MAX_BYTES) };
    try {
      inlineReferences(definition.inputSchema, meter);
    } catch (error) {
      problems.set(
        name,
        meter.bytes > meter.limit && meter.limit < MAX_BYTES ? OUT_OF_ROOM : messageOf(error),
      );
    }
    shared = Math.max(shared - Math.max(meter.bytes - own, 0), 0);
  }
  return problems;
}

/**
 * The server tools whose references cannot be inlined, with the reason. A limit for each schema is not
 * enough: thousands that reach it would take minutes and gigabytes. So past twice its size, a schema
 * draws on room that the whole catalog shares.
 */
export function referenceProblems(entries: ToolCatalog['entries']): ReadonlyMap<string, string> {
  const problems = known.get(entries) ?? findProblems(entries.values());
  known.set(entries, problems);
  return problems;
}
