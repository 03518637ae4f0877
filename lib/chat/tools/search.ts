import MiniSearch from 'minisearch';
import type { ModelTool } from '../providers/step';
import { SEARCH_TOOL_NAME, type NamedTool } from './gather';

const MAX_INDEXED_LENGTH = 1000;
const MAX_QUERY_LENGTH = 300;
const MAX_SUMMARY_LENGTH = 200;

// Finds the words of languages that write no spaces too.
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

function wordsOf(text: string): string[] {
  const runs = text
    .slice(0, MAX_INDEXED_LENGTH)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return (runs ?? []).flatMap((run) =>
    /^\w+$/.test(run) ? run : Array.from(segmenter.segment(run), ({ segment }) => segment),
  );
}

function summaryOf(text: string | undefined): string {
  return (text ?? '').replace(/\s+/g, ' ').slice(0, MAX_SUMMARY_LENGTH).toWellFormed();
}

export function searchTool(tools: readonly NamedTool[]): ModelTool {
  const sources = [...new Set(tools.map(({ target }) => target))].map(({ displayName, description }) =>
    description ? `${displayName} (${summaryOf(description)})` : displayName,
  );
  return {
    name: SEARCH_TOOL_NAME,
    description: `Finds tools by keywords or by name, and loads the matches so that you can call them next. There are ${tools.length} tools, from: ${sources.join('; ')}. Search before you say that something cannot be done.`,
    schema: {
      type: 'object',
      properties: { query: { type: 'string', description: 'A few keywords for what you need to do.' } },
      required: ['query'],
    },
  };
}

/** The best matches first. A tool's exact name always finds it. */
export function createSearch(tools: readonly NamedTool[]): (query: string) => NamedTool[] {
  const index = new MiniSearch({
    fields: ['name', 'description', 'source'],
    tokenize: wordsOf,
    searchOptions: { boost: { name: 3 }, prefix: true, fuzzy: 0.2 },
  });
  index.addAll(
    tools.map(({ target, entry }, id) => ({
      id,
      name: `${entry.name} ${entry.definition.title ?? ''}`,
      description: entry.definition.description,
      source: `${target.displayName} ${target.name ?? ''}`,
    })),
  );
  return (query) => {
    const exact = tools.filter(({ entry, modelName }) => query === modelName || query === entry.name);
    const ranked = index
      .search(query.slice(0, MAX_QUERY_LENGTH))
      .flatMap(({ id }) => tools[id as number] ?? []);
    return [...new Set([...exact, ...ranked])];
  };
}

export function describeMatches(matches: readonly NamedTool[], total: number): string {
  if (matches.length === 0) return 'No tool matches. Try other or fewer words.';
  return [
    'These tools are loaded and can be called now:',
    ...matches.map(({ modelName, entry }) => `- ${modelName}: ${summaryOf(entry.definition.description)}`),
    ...(total > matches.length
      ? [`${total - matches.length} more match. Search more precisely to load them.`]
      : []),
  ].join('\n');
}
