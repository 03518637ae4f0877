import { refusalFor } from '@/lib/calls/rules/allowlist';
import { assignModelNames, type Nameable } from '@/lib/calls/rules/names';
import type { Asker, CatalogEntry, ToolCatalog, ToolTarget } from '@/lib/calls/types';
import type { Agent } from '@/lib/features/agents/schemas';
import type { Runtime } from '@/lib/features/runtime';
import { awaitCatalog } from '@/lib/features/tools/await-catalog';
import { unlessAborted, type StopSignal } from '@/lib/platform/abort';
import { isPatchbayError, messageOf } from '@/lib/platform/errors';
import { referenceProblems } from '../schema/growth';
import type { AgentCatalog } from '../schemas';
import { standInFor, takesConnecting } from './stand-in';

export const SEARCH_TOOL_NAME = 'search_tools';

export interface ListedTool {
  target: ToolTarget;
  entry: CatalogEntry;
  isStandIn?: boolean;
  /** Why no model can be given its schema, where that is known before converting it. */
  problem?: string;
}

export interface NamedTool extends ListedTool {
  modelName: string;
}

export interface Gathered {
  callable: NamedTool[];
  /** Listed, but not for this agent's model. They have names so that calling one is a logged refusal. */
  withheld: NamedTool[];
  missing: AgentCatalog['missing'];
  notOffered: AgentCatalog['notOffered'];
}

type Absence = 'missing' | 'not_offered' | 'must_connect';

interface Source {
  target: ToolTarget;
  selection: string[] | null;
  entries: ToolCatalog['entries'];
  /** Why there is no catalog, if so. */
  absence?: { kind: Absence; reason: string };
}

export interface Request {
  runtime: Runtime;
  organizationId: string;
  /** Whose catalogs to read. */
  asker: Asker;
  /** Leaves out the tools that have not listed by then. */
  signal?: StopSignal;
  /** A listing has ended, however late. Without `entries` it failed. */
  onListed?: (target: ToolTarget, entries?: ToolCatalog['entries']) => void;
}

function absenceOf(target: ToolTarget, error: unknown): Absence {
  if (takesConnecting(target, error)) return 'must_connect';
  return isPatchbayError(error) && error.code === 'TOOL_NOT_ALLOWED' ? 'not_offered' : 'missing';
}

async function readSource(
  request: Request,
  { toolId, serverTools: selection }: Agent['tools'][number],
): Promise<Source[]> {
  const { runtime, organizationId, asker, signal, onListed } = request;
  const target = await runtime.targets.get(organizationId, toolId);
  if (!target?.isActive || selection?.length === 0) return [];
  try {
    const listing = runtime.calls.catalog(target, asker);
    if (onListed)
      listing.then(
        ({ entries }) => onListed(target, entries),
        () => onListed(target),
      );
    const { entries } = await unlessAborted(awaitCatalog(listing, target, asker), signal);
    return [{ target, selection, entries }];
  } catch (error) {
    if (signal?.aborted) return [];
    const reason = messageOf(error);
    const kind = absenceOf(target, error);
    if (kind === 'missing') {
      runtime.log.warn(
        { toolId, toolName: target.displayName, conversationId: asker.conversationId, reason },
        'a server is missing from an agent',
      );
    }
    return [{ target, selection, entries: new Map(), absence: { kind, reason } }];
  }
}

/** Whether this tool of the agent gives the person its stand-in. */
export async function hasToConnect(request: Request, agent: Agent, toolId: string): Promise<boolean> {
  const choice = agent.tools.find((tool) => tool.toolId === toolId);
  const [source] = choice ? await readSource(request, choice) : [];
  return source?.absence?.kind === 'must_connect';
}

function nameable(target: ToolTarget, serverToolName: string): Nameable {
  return { toolId: target.id, toolName: target.name, serverToolName };
}

/** What a missing server would have offered. It keeps its claim, so no other name changes while it is down. */
function absentNames({ target, selection, absence }: Source): Nameable[] {
  if (!absence || absence.kind === 'not_offered') return [];
  const { allowedTools } = target;
  const names = (selection ?? [...(allowedTools ?? [])]).filter((name) => allowedTools?.has(name) ?? true);
  return names.map((name) => nameable(target, name));
}

function withNames(tools: ListedTool[], agent: Agent, absent: Nameable[], reserved: string[]): NamedTool[] {
  const items = [...tools.map(({ target, entry }) => nameable(target, entry.name)), ...absent];
  const names = assignModelNames(items, agent.toolNaming, [SEARCH_TOOL_NAME, ...reserved]);
  return tools.map((tool, index) => ({ ...tool, modelName: names[index] ?? '' }));
}

const lastGathered = new WeakMap<Agent, { sources: Source[]; gathered: Gathered }>();

/** Reads the catalogs of all the agent's tools at once. */
export async function gatherTools(request: Request, agent: Agent): Promise<Gathered> {
  const sources = (await Promise.all(agent.tools.map((choice) => readSource(request, choice)))).flat();
  const last = lastGathered.get(agent);
  // A catalog is one identity's and is never changed, only replaced.
  const isSame = ({ target, entries }: Source, index: number): boolean =>
    target === last?.sources[index]?.target && entries === last.sources[index].entries;
  if (last?.sources.length === sources.length && sources.every(isSame)) return last.gathered;
  const gathered = sortOut(sources, agent);
  lastGathered.set(agent, { sources, gathered });
  return gathered;
}

function sortOut(sources: Source[], agent: Agent): Gathered {
  const allowed: ListedTool[] = [];
  const refused: ListedTool[] = [];
  for (const { target, selection, entries, absence } of sources) {
    if (absence?.kind === 'must_connect')
      allowed.push({ target, entry: standInFor(target), isStandIn: true });
    const problems = referenceProblems(entries);
    for (const entry of entries.values()) {
      (refusalFor(entry, { selection, audience: 'model' }) === null ? allowed : refused).push({
        target,
        entry,
        problem: problems.get(entry.name),
      });
    }
  }
  const callable = withNames(allowed, agent, sources.flatMap(absentNames), []);
  const absent = (kind: Absence): Gathered['missing'] =>
    sources.flatMap(({ target, absence }) =>
      absence?.kind === kind
        ? {
            toolId: target.id,
            toolName: target.displayName,
            authSubject: target.authSubject,
            reason: absence.reason,
          }
        : [],
    );
  return {
    callable,
    withheld: withNames(
      refused,
      agent,
      [],
      callable.map(({ modelName }) => modelName),
    ),
    missing: absent('missing'),
    notOffered: absent('not_offered'),
  };
}
