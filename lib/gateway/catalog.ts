import { refusalFor } from '@/lib/calls/rules/allowlist';
import type { ToolCatalog, ToolTarget } from '@/lib/calls/types';
import { gatherTools, type Gathered, type NamedTool, type Request } from '@/lib/chat/tools/gather';
import type { Agent } from '@/lib/features/agents/schemas';
import { withPublicUris } from './card-uris';
import { CONNECT_SCHEMA } from './connect';
import { askerOf, type Exchange } from './exchange';

/** What each tool listed last, to whomever. */
export const lastListed = new WeakMap<ToolTarget, ToolCatalog['entries']>();

/** Under the names that the agent's model would see. `tools` narrows it to some of the agent's tools. */
export function gather(
  exchange: Exchange,
  tools?: Agent['tools'],
  { signal, onListed }: Pick<Request, 'signal' | 'onListed'> = {},
): Promise<Gathered> {
  const { runtime, key, agent } = exchange;
  const note: Request['onListed'] = (target, entries) => {
    if (entries) lastListed.set(target, entries);
    onListed?.(target, entries);
  };
  return gatherTools(
    { runtime, organizationId: key.organizationId, asker: askerOf(exchange), signal, onListed: note },
    tools ? { ...agent, tools } : agent,
  );
}

export function selectionOf(agent: Agent, toolId: string): string[] | null {
  return agent.tools.find((tool) => tool.toolId === toolId)?.serverTools ?? null;
}

/** Also those that only cards may call: the client hosts the cards, and must know them. */
export function offered({ callable, withheld }: Gathered, agent: Agent): NamedTool[] {
  const forCards = withheld.filter(
    ({ target, entry }) =>
      refusalFor(entry, { selection: selectionOf(agent, target.id), audience: 'app' }) === null,
  );
  return [...callable, ...forCards];
}

const PRINTED = { modern: new WeakMap<Gathered, string>(), older: new WeakMap<Gathered, string>() };

/** All of a definition but its name and the opening brace. */
function printEntry({ target, entry, isStandIn }: NamedTool, { isModern }: Exchange): string {
  // An output schema that is no object would make an older client refuse the whole list.
  const { name: _name, execution: _execution, outputSchema, _meta, ...rest } = entry.definition;
  const definition = {
    ...rest,
    ...(isStandIn && { inputSchema: CONNECT_SCHEMA }),
    ...((isModern || outputSchema?.['type'] === 'object') && { outputSchema }),
  };
  const meta = _meta ? `"_meta":${withPublicUris(target.id, JSON.stringify(_meta))},` : '';
  return meta + JSON.stringify(definition).slice(1);
}

export async function printTools(exchange: Exchange): Promise<string> {
  const gathered = await gather(exchange);
  const printedLists = exchange.isModern ? PRINTED.modern : PRINTED.older;
  const known = printedLists.get(gathered);
  if (known) return known;
  // Tasks are not offered, so a server tool that runs only as one could never be called.
  const tools = offered(gathered, exchange.agent)
    .filter(({ entry }) => entry.listed.execution?.taskSupport !== 'required')
    .map((tool) => `{"name":"${tool.modelName}",${printEntry(tool, exchange)}`);
  const printed = `{"tools":[${tools.join()}]}`;
  printedLists.set(gathered, printed);
  return printed;
}
