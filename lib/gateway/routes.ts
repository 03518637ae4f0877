import { LRUCache } from 'lru-cache';
import { assignModelNames } from '@/lib/calls/rules/names';
import type { Audience, ToolTarget } from '@/lib/calls/types';
import type { Gathered, NamedTool } from '@/lib/chat/tools/gather';
import type { Agent } from '@/lib/features/agents/schemas';
import { gather, offered, selectionOf } from './catalog';
import type { Exchange } from './exchange';
import { gatherOwners } from './owners';
import { CODES, RpcError } from './rpc-error';

/** Where a name leads. It permits nothing: the pipeline decides that at every call. */
export interface Route {
  toolId: string;
  serverToolName: string;
  selection: string[] | null;
  audience: Audience;
  inputSchema?: unknown;
  isStandIn?: boolean;
}

/** A server that was not waited for may turn out to have the name too. */
const HASTY_TTL_MS = 30_000;

function routeTo({ target, entry, isStandIn }: NamedTool, agent: Agent): Route {
  return {
    toolId: target.id,
    serverToolName: entry.name,
    selection: selectionOf(agent, target.id),
    audience: entry.visibility.includes('model') ? 'model' : 'app',
    inputSchema: entry.definition.inputSchema,
    isStandIn,
  };
}

/** What the name would be in a tool whose catalog cannot be read, so that its call fails for the true reason. */
function guess(target: ToolTarget, name: string, agent: Agent): Route[] {
  const named = (serverToolName: string): string =>
    assignModelNames([{ toolId: target.id, toolName: target.name, serverToolName }], agent.toolNaming)[0] ??
    '';
  const candidates = target.allowedTools ? [...target.allowedTools] : [name.slice(named('x').length - 1)];
  const serverToolName = candidates.find(
    (own) => named(own) === name || (target.allowedTools && own === name),
  );
  const selection = selectionOf(agent, target.id);
  return serverToolName ? [{ toolId: target.id, serverToolName, selection, audience: 'model' }] : [];
}

/** Finds the server tool behind a name. */
export class Routes {
  readonly #known = new LRUCache<string, { agent: Agent; route: Route }>({ max: 50_000, ttl: 5 * 60_000 });

  known({ agent, contact }: Exchange, name: string): Route | undefined {
    const known = this.#known.get(`${agent.id} ${contact?.id} ${name}`);
    return known?.agent === agent ? known.route : undefined;
  }

  async find(exchange: Exchange, name: string): Promise<Route> {
    const { runtime, key, agent, contact } = exchange;
    const loaded = await Promise.all(
      agent.tools.map(({ toolId }) => runtime.targets.get(key.organizationId, toolId)),
    );
    const targets = loaded.filter((target) => target !== null);
    const remembered = (route: Route, ttl?: number): Route => {
      if (!route.isStandIn) this.#known.set(`${agent.id} ${contact?.id} ${name}`, { agent, route }, { ttl });
      return route;
    };
    const byName = ({ modelName }: NamedTool): boolean => modelName === name;

    const { gathered: near, isAll, isHasty } = await gatherOwners(exchange, targets, name);
    const named = offered(near, agent).find(byName);
    if (named) return remembered(routeTo(named, agent), isHasty ? HASTY_TTL_MS : undefined);

    // Cards call by the server's own names.
    const all = isAll ? near : await gather(exchange);
    const own = offered(all, agent).filter(({ entry, isStandIn }) => entry.name === name && !isStandIn);
    const unlisted = targets
      .filter(({ id }) => !listsAny(all, id))
      .flatMap((target) => guess(target, name, agent));
    const [only, another] = [...own.map((tool) => routeTo(tool, agent)), ...unlisted];
    if (only && !another) return unlisted.length > 0 ? only : remembered(only);
    if (another) {
      const names = own.map(({ modelName }) => modelName).join(', ');
      throw new RpcError(
        CODES.invalidParams,
        `Several servers have a tool of that name. Use the name from tools/list${names && `: ${names}`}.`,
      );
    }
    const refused = all.withheld.find(byName) ?? all.withheld.find(({ entry }) => entry.name === name);
    if (refused) return routeTo(refused, agent);
    throw new RpcError(CODES.invalidParams, `Unknown tool: ${name.slice(0, 200)}`);
  }
}

function listsAny({ callable, withheld }: Gathered, toolId: string): boolean {
  return [callable, withheld].some((tools) =>
    tools.some(({ target, isStandIn }) => target.id === toolId && !isStandIn),
  );
}
