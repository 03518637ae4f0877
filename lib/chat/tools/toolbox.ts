import type { Agent } from '@/lib/features/agents/schemas';
import { schemaForModel } from '@/lib/features/attachments/for-calls';
import type { Provider } from '@/lib/features/models/schemas';
import type { ModelTool } from '../providers/step';
import { conversionOf, type Conversion } from '../schema/conversions';
import type { Gathered, NamedTool } from './gather';
import { createSearch, describeMatches, searchTool } from './search';

const TOOL_LIMITS: Record<Provider, number> = {
  openai: 128,
  anthropic: 512,
  google: 128,
  openai_compatible: 128,
};
const MATCHES_PER_SEARCH = 8;
const MAX_SKIPPED_NAMED = 5;

export type KnownTool = NamedTool & Conversion;

/** Each becomes a notice in the reply, so the last that is named speaks for the rest. */
function firstOf(skipped: KnownTool[]): KnownTool[] {
  const rest = skipped.length - MAX_SKIPPED_NAMED;
  return skipped
    .slice(0, MAX_SKIPPED_NAMED)
    .map((tool, index) =>
      rest > 0 && index === MAX_SKIPPED_NAMED - 1
        ? { ...tool, problem: `${tool.problem} Also skipped for their schemas: ${rest} more.` }
        : tool,
    );
}

/** The server tools of one reply, as its model sees them. */
export class Toolbox {
  readonly skipped: KnownTool[];
  /** Whether there are too many to offer at once. */
  readonly needsSearch: boolean;
  readonly #usable: KnownTool[];
  readonly #byName: Map<string, KnownTool>;
  readonly #limit: number;
  #search: ReturnType<typeof createSearch> | undefined;

  constructor({ callable, withheld }: Gathered, agent: Agent, provider: Provider) {
    const tools = callable.map((tool): KnownTool => ({
      ...tool,
      ...(!tool.problem && conversionOf(schemaForModel(agent, tool.entry.definition), provider)),
    }));
    this.#usable = tools.filter(({ schema }) => schema);
    this.skipped = firstOf(tools.filter(({ schema }) => !schema));
    this.#byName = new Map([...withheld, ...tools].map((tool) => [tool.modelName, tool]));
    this.#limit = Math.min(TOOL_LIMITS[provider], agent.toolSearchThreshold ?? Infinity);
    this.needsSearch = this.#usable.length > this.#limit;
  }

  /** The prompts of the tools that have something to offer. */
  get prompts(): string[] {
    return [...new Set(this.#usable.map(({ target }) => target))].map(({ prompt }) => prompt);
  }

  find(modelName: string): KnownTool | undefined {
    return this.#byName.get(modelName);
  }

  nameOf(toolId: string | null, serverToolName: string): string | undefined {
    return this.#usable.find(({ target, entry }) => target.id === toolId && entry.name === serverToolName)
      ?.modelName;
  }

  /** What one step offers. `loaded` has the latest search first; the oldest matches give way. */
  offer(loaded: readonly string[]): ModelTool[] {
    const describe = ({ modelName, entry, schema }: KnownTool): ModelTool[] =>
      schema
        ? [{ name: modelName, description: entry.definition.description?.toWellFormed() ?? '', schema }]
        : [];
    if (!this.needsSearch) return this.#usable.flatMap(describe);
    const found = [...new Set(loaded)].flatMap((name) => this.find(name) ?? []).flatMap(describe);
    return [searchTool(this.#usable), ...found].slice(0, this.#limit);
  }

  search(query: string): { loaded: string[]; text: string } {
    const all = (this.#search ??= createSearch(this.#usable))(query);
    const matches = all.slice(0, Math.min(MATCHES_PER_SEARCH, this.#limit - 1));
    return { loaded: matches.map(({ modelName }) => modelName), text: describeMatches(matches, all.length) };
  }
}
