import type { Agent } from '@/lib/features/agents/schemas';
import { loadAgent } from '@/lib/features/agents/store';
import { loadModelAccess, type ModelAccess } from '@/lib/features/models/store';
import { PatchbayError } from '@/lib/platform/errors';
import type { Chat, Run } from './chat';
import type { Claim } from './claim';
import { markInterrupted } from './interrupt';
import { eventsFor } from './member-view';
import type { Reply } from './reply';
import type { ChatEvent, Message } from './schemas';
import { denyPending } from './stop';
import type { StoredMessage } from './store/parts';

/** Without a model, a result is kept for whichever one the agent gets later. */
const BUDGET_WITHOUT_MODEL = 100_000;

export interface Setting {
  agent: Agent;
  access: ModelAccess | null;
}

export interface Opening {
  reply: Reply;
  /** Other messages that this changed or added, for the start of the stream. */
  before?: StoredMessage[];
  work: (run: Run) => Promise<Message['status']>;
}

export async function loadSetting({
  runtime,
  organizationId,
  agentId,
}: Pick<Chat, 'runtime' | 'organizationId' | 'agentId'>): Promise<Setting> {
  const agent = await loadAgent(runtime, organizationId, agentId);
  return {
    agent,
    access: agent.modelId ? await loadModelAccess(runtime, organizationId, agent.modelId) : null,
  };
}

export function requireModel({ agent, access }: Setting): ModelAccess {
  if (access) return access;
  throw new PatchbayError(
    'MODEL_NOT_CONFIGURED',
    `The agent "${agent.name}" has no model. Add a model and choose it for the agent.`,
  );
}

async function finish(run: Run, work: Opening['work'], claim: Claim): Promise<void> {
  const { chat, reply, signal } = run;
  const logFailure = (error: unknown): false => {
    chat.runtime.log.error({ err: error, conversationId: chat.conversationId }, 'a reply was interrupted');
    return false;
  };
  let status: Message['status'];
  let isStored = true;
  try {
    status = await work(run);
    claim.check();
    if (signal.aborted) status = 'stopped';
    if (status === 'stopped') await denyPending(chat, reply);
    await reply.save(status);
  } catch (error) {
    logFailure(error);
    status = markInterrupted(chat.runtime, reply);
    isStored = await reply.save(status).then(() => true, logFailure);
  }
  // Released first, so that whoever sees the end can send the next message at once.
  await claim.release();
  reply.end(status);
  if (!isStored) chat.runtime.replies.noteCutOff();
}

/**
 * Takes over the claim, lets `open` store the start of a reply, and runs the rest detached from the
 * request. Whatever `open` throws reaches the caller as a plain error, before any event.
 */
export async function launch(
  chat: Chat,
  claim: Claim,
  open: (setting: Setting) => Promise<Opening>,
): Promise<AsyncGenerator<ChatEvent>> {
  claim.personIds = [chat.contactId, chat.actor.memberId];
  try {
    const setting = await loadSetting(chat);
    const { reply, before, work } = await open(setting);
    const { agent, access } = setting;
    const outputBudget = access
      ? Math.floor(access.contextWindow * agent.toolOutputRatio)
      : BUDGET_WITHOUT_MODEL;
    const events = eventsFor(chat.actor, reply.watch(before));
    claim.show(reply);
    void finish({ chat, reply, signal: claim.signal, outputBudget }, work, claim);
    return events;
  } catch (error) {
    await claim.release();
    throw error;
  }
}
