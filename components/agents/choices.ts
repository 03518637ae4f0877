import type { Agent } from '@/lib/features/agents/schemas';
import type { ServerTool } from '@/lib/features/tools/schemas';

/** One tool of an agent. Null stands for every enabled server tool, and for asking by the default rule. */
export type ToolChoice = Agent['tools'][number];
type Listed = Pick<ServerTool, 'name' | 'asksByDefault'>;

export function defaultChoice({ id, displayName }: { id: string; displayName: string }): ToolChoice {
  return { toolId: id, toolName: displayName, serverTools: null, askFirst: null };
}

export function toggled(names: string[], name: string, included: boolean): string[] {
  const others = names.filter((other) => other !== name);
  return included ? [...others, name] : others;
}

/** Those that are not enabled count too, so that enabling one later does not let it run unasked. */
export function askedByDefault(catalog: Listed[]): string[] {
  return catalog.filter(({ asksByDefault }) => asksByDefault).map(({ name }) => name);
}

/** Starts from the default, and goes back to it when the list is the same again. */
export function withAskFirst(
  askFirst: string[] | null,
  catalog: Listed[],
  name: string,
  asks: boolean,
): string[] | null {
  const defaults = new Set(askedByDefault(catalog));
  const next = toggled(askFirst ?? [...defaults], name, asks);
  return next.length === defaults.size && next.every((asked) => defaults.has(asked)) ? null : next;
}
