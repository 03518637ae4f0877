import type { Run } from '../chat';
import type { ModelCall } from '../providers/step';
import { callIdOf, type Hidden, type StoredCall } from '../store/parts';
import { SEARCH_TOOL_NAME } from './gather';
import { dropCall, runCall } from './run-call';
import type { Toolbox } from './toolbox';

const MAX_SHOWN_QUERY_LENGTH = 300;
const NOT_AN_OBJECT = 'The arguments were not a valid JSON object, so nothing was sent.';

function addSearch({ reply }: Run, toolbox: Toolbox, { input }: ModelCall, hidden: Hidden): void {
  const query = typeof input?.query === 'string' ? input.query.trim() : '';
  const { loaded, text } = toolbox.search(query);
  reply.add({
    type: 'notice',
    kind: 'tool_search',
    subject: query.slice(0, MAX_SHOWN_QUERY_LENGTH),
    detail: loaded.join(', '),
    hidden: { ...hidden, loaded, output: { text, isCut: false } },
  });
}

/** Adds the part for one of the model's calls at once, and resolves when that call has ended or waits. */
export async function startModelCall(
  run: Run,
  toolbox: Toolbox,
  modelCall: ModelCall,
  step: number,
): Promise<void> {
  const { reply } = run;
  const { id, name, input } = modelCall;
  const hidden = { step, modelCall: { id, name } };
  if (name === SEARCH_TOOL_NAME && toolbox.needsSearch) return addSearch(run, toolbox, modelCall, hidden);

  const tool = toolbox.find(name);
  const call: StoredCall = {
    type: 'call',
    id: callIdOf(reply.message.id, reply.parts.length),
    toolId: tool?.target.id ?? null,
    toolName: tool?.target.displayName ?? '',
    serverToolName: tool?.entry.name ?? name,
    arguments: (input && tool?.restoreArguments?.(input)) ?? input ?? {},
    isStandIn: tool?.isStandIn,
    state: 'running',
    hidden,
  };
  reply.add(call);
  const problem = tool ? (input ? tool.problem : NOT_AN_OBJECT) : `There is no tool named "${name}".`;
  await (problem ? dropCall(run, call, 'failed', problem) : runCall(run, call, tool));
}
