import { assignModelNames } from '@/lib/calls/rules/names';
import type { ToolCatalog, ToolTarget } from '@/lib/calls/types';
import type { Gathered } from '@/lib/chat/tools/gather';
import { Stop } from '@/lib/platform/abort';
import { gather, lastListed, selectionOf } from './catalog';
import type { Exchange } from './exchange';

/** A long name keeps at least this much of its start. */
const KEPT_CHARACTERS = 40;
/** Once a server has the name, the time for others to show that they have it too. */
const GRACE_MS = 500;

const legal = (name: string): string => name.replace(/[^A-Za-z0-9_]/gu, '_').slice(0, KEPT_CHARACTERS);

/** Whether the tool has this name, or one that collides with it, as far as its settings and its last listing tell. */
function seemsToOwn(target: ToolTarget, name: string): boolean {
  const parts = target.name ? [target.name] : (target.allowedTools ?? lastListed.get(target)?.keys() ?? []);
  return [...parts].some((part) => name.includes(legal(part)));
}

/** With no name and no allowlist, a tool could have any name. */
const couldOwnAny = ({ name, allowedTools }: ToolTarget): boolean => !name && !allowedTools;

export interface Owners {
  gathered: Gathered;
  /** No tool of the agent was left unasked. */
  isAll: boolean;
  /** A slow tool that shows no sign of having the name was not waited for. */
  isHasty: boolean;
}

/** Lists only the servers that could own the name, so that a slow one holds up no other's calls. */
export async function gatherOwners(exchange: Exchange, targets: ToolTarget[], name: string): Promise<Owners> {
  const { agent } = exchange;
  const likely = targets.filter((target) => couldOwnAny(target) || seemsToOwn(target, name));
  const tools = agent.tools.filter(({ toolId }) => likely.some(({ id }) => id === toolId));
  const isAsked = ({ id, isActive }: ToolTarget): boolean => isActive && selectionOf(agent, id)?.length !== 0;
  const awaited = new Set(
    likely.filter((target) => isAsked(target) && seemsToOwn(target, name)).map(({ id }) => id),
  );
  const hasName = ({ id: toolId, name: toolName }: ToolTarget, entries: ToolCatalog['entries']): boolean => {
    const items = [...entries.keys()].map((serverToolName) => ({ toolId, toolName, serverToolName }));
    return assignModelNames(items, agent.toolNaming).includes(name);
  };

  const signal = new Stop();
  let isFound = false;
  let grace: NodeJS.Timeout | undefined;
  const onListed = (target: ToolTarget, entries?: ToolCatalog['entries']): void => {
    awaited.delete(target.id);
    isFound ||= entries !== undefined && hasName(target, entries);
    if (isFound && awaited.size === 0) grace ??= setTimeout(() => signal.abort(), GRACE_MS).unref();
  };
  const gathered = await gather(exchange, tools, likely.some(couldOwnAny) ? { signal, onListed } : {});
  clearTimeout(grace);
  return { gathered, isAll: tools.length === agent.tools.length && !signal.aborted, isHasty: signal.aborted };
}
