import type { Agent } from '@/lib/features/agents/schemas';
import { viewFiles, type FileView } from '@/lib/features/attachments/for-model';
import { LISTING } from '@/lib/features/executions/schemas';
import type { ModelAccess } from '@/lib/features/models/store';
import { isPatchbayError, PatchbayError } from '@/lib/platform/errors';
import type { Chat, Run } from './chat';
import { observeReply } from './observe';
import { askerIn } from './person';
import { buildPrompt } from './prompt/build';
import { runStep, type StepRequest, type StepResult } from './providers/step';
import type { Reply } from './reply';
import { estimateTokens } from './results/tokens';
import type { Message } from './schemas';
import { historyBefore } from './store/history';
import { callsIn, type StoredMessage } from './store/parts';
import { gatherTools } from './tools/gather';
import { startModelCall } from './tools/model-calls';
import { prepareCall } from './tools/permit';
import { allEnded } from './tools/run-call';
import { Toolbox } from './tools/toolbox';

interface Loop extends Run {
  agent: Agent;
  access: ModelAccess;
  toolbox: Toolbox;
  files: FileView;
  /** The conversation as far back as the model can see, ending with the reply that is being written. */
  history: StoredMessage[];
}

const originOf = ({ provider, model }: ModelAccess): string => `${provider}/${model}`;

/** Answers whether it is news, which it is not when a reply goes on after a pause. */
function noteMissing(reply: Reply, subject: string, detail: string | undefined): boolean {
  const isNoted = reply.parts.some(
    (part) => part.type === 'notice' && part.kind === 'server_missing' && part.subject === subject,
  );
  if (!isNoted) reply.add({ type: 'notice', kind: 'server_missing', subject, detail });
  return !isNoted;
}

async function logMissing(chat: Chat, toolId: string, reason: string): Promise<void> {
  const prepared = await prepareCall(chat, {
    toolId,
    serverToolName: LISTING,
    arguments: {},
    source: 'agent',
  });
  if (prepared) await chat.runtime.calls.fail(prepared.request, reason);
}

async function openToolbox(
  { chat, reply, signal }: Run,
  agent: Agent,
  access: ModelAccess,
): Promise<Toolbox> {
  const gathered = await gatherTools({ ...chat, asker: await askerIn(chat, agent), signal }, agent);
  const toolbox = new Toolbox(gathered, agent, access.provider);
  const unlogged = gathered.missing.filter(({ toolName, reason }) => noteMissing(reply, toolName, reason));
  await Promise.all(unlogged.map(({ toolId, reason }) => logMissing(chat, toolId, reason)));
  for (const { target, entry, problem } of toolbox.skipped)
    noteMissing(reply, `${target.displayName}: ${entry.name}`, problem);
  return toolbox;
}

function nextRequest({
  agent,
  access,
  toolbox,
  files,
  history,
  reply,
  signal,
  outputBudget,
}: Loop): StepRequest {
  const system = [agent.instructions, ...toolbox.prompts].filter(Boolean).join('\n\n');
  const latestFirst = history.flatMap(({ parts }) => parts).reverse();
  const tools = toolbox.offer(latestFirst.flatMap(({ hidden }) => hidden?.loaded ?? []));
  const { messages, cutCallIds } = buildPrompt(history, {
    origin: originOf(access),
    seesImages: access.supportsImages,
    files,
    imagesInResults: access.provider !== 'openai_compatible',
    nameOf: (toolId, name) => toolbox.nameOf(toolId, name),
    contextWindow: access.contextWindow,
    fixedTokens: estimateTokens(system) + estimateTokens(JSON.stringify(tools)),
    outputBudget,
  });
  for (const { id, resultCut } of callsIn(reply.parts, 'answered')) {
    if (!resultCut && cutCallIds.includes(id)) reply.updateCall(id, { resultCut: true });
  }
  return { system: system || undefined, messages, tools, signal };
}

function streamInto(reply: Reply, step: number): (delta: string) => void {
  let index: number | undefined;
  return (delta) => {
    // Some models write a blank line before their calls. That alone makes no part.
    const text = index === undefined ? delta.trimStart() : delta;
    if (!text) return;
    index ??= reply.add({ type: 'text', text: '', hidden: { step } });
    reply.appendText(index, text);
  };
}

/** Asks the model once, then runs its calls side by side. */
async function takeStep(loop: Loop, step: number): Promise<StepResult> {
  const { chat, reply, access, toolbox } = loop;
  const request = nextRequest(loop);
  const firstIndex = reply.parts.length;
  const result = await runStep(chat.runtime, access, { ...request, onText: streamInto(reply, step) });
  if (reply.parts.every(({ hidden }) => hidden?.step === undefined) && result.calls.length === 0) {
    throw new PatchbayError('MODEL_FAILED', result.cutShort ?? 'The model gave an empty answer. Try again.');
  }
  const calls = result.calls.map((call) => startModelCall(loop, toolbox, call, step));
  reply.annotate(firstIndex, { replay: { origin: originOf(access), content: result.content } });
  await allEnded(calls);
  return result;
}

async function takeSteps(loop: Loop): Promise<Message['status']> {
  const { reply, signal, agent } = loop;
  const taken = reply.parts.findLast(({ hidden }) => hidden?.step !== undefined)?.hidden?.step ?? 0;
  for (let step = taken + 1; step <= agent.maxSteps; step++) {
    if (signal.aborted) return 'stopped';
    const { calls, cutShort } = await takeStep(loop, step);
    if (reply.isWaiting) return 'paused';
    if (calls.length > 0) continue;
    if (cutShort) reply.add({ type: 'notice', kind: 'model_failed', detail: cutShort });
    return 'done';
  }
  if (!signal.aborted) reply.add({ type: 'notice', kind: 'step_limit' });
  return 'done';
}

async function goOn(run: Run, agent: Agent, access: ModelAccess): Promise<Message['status']> {
  const { chat, reply, signal } = run;
  const earlier = await historyBefore(chat.runtime.db, reply.message, access.contextWindow);
  const toolbox = await openToolbox(run, agent, access);
  const files = await viewFiles(chat.runtime, agent, access.supportsImages, earlier);
  try {
    return await takeSteps({ ...run, agent, access, toolbox, files, history: [...earlier, reply.message] });
  } catch (error) {
    if (!isPatchbayError(error) || error.code !== 'MODEL_FAILED') throw error;
    if (signal.aborted) return 'stopped';
    chat.runtime.log.warn(
      { modelId: access.id, conversationId: chat.conversationId, reason: error.message },
      'a model failed',
    );
    reply.add({ type: 'notice', kind: 'model_failed', detail: error.message });
    return 'failed';
  }
}

/** Goes on from wherever the reply stands, until it ends or waits for the user. */
export function runLoop(run: Run, agent: Agent, access: ModelAccess): Promise<Message['status']> {
  return observeReply(run.chat, { agent, access }, () => goOn(run, agent, access));
}
