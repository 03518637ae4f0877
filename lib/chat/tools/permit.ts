import { refusalByName, refusalFor } from '@/lib/calls/rules/allowlist';
import { asksByDefault } from '@/lib/calls/rules/words';
import type { Caller, CallRequest, CatalogEntry } from '@/lib/calls/types';
import type { Agent } from '@/lib/features/agents/schemas';
import { loadAgent } from '@/lib/features/agents/store';
import { filesForCall } from '@/lib/features/attachments/for-calls';
import { unlessAborted } from '@/lib/platform/abort';
import { isPatchbayError, PatchbayError } from '@/lib/platform/errors';
import type { Chat } from '../chat';
import { askerIn } from '../person';
import type { JsonObject } from '../schema/node';
import type { ListedTool } from './gather';
import { takesConnecting } from './stand-in';

export interface Intent {
  toolId: string | null;
  serverToolName: string;
  arguments: JsonObject;
  source: Caller['source'];
}

export interface Permit {
  request: CallRequest;
  entry: CatalogEntry;
  asksFirst: boolean;
  /** The arguments to show in place of the caller's, when Patchbay fills some with files. */
  shown?: JsonObject;
  fileIds?: string[];
}

export interface Refusal {
  error: PatchbayError;
  /** Absent when the tool itself is gone. */
  executionId?: string;
  takesConnecting?: boolean;
}

interface Prepared {
  agent: Agent;
  request: CallRequest;
  askFirst: string[] | null;
}

const notAllowed = (reason: string): PatchbayError => new PatchbayError('TOOL_NOT_ALLOWED', reason);
const TOOL_DELETED = 'The tool has been deleted.';

/** Reads the agent and the tool afresh, so that a change made during a reply holds from its next call. */
export async function prepareCall(chat: Chat, intent: Intent): Promise<Prepared | null> {
  const { runtime, organizationId, actor, agentId } = chat;
  const agent = await loadAgent(runtime, organizationId, agentId);
  const target = intent.toolId === null ? null : await runtime.targets.get(organizationId, intent.toolId);
  if (!target) return null;
  const choice = agent.tools.find(({ toolId }) => toolId === target.id);
  const caller: Caller = {
    ...(await askerIn(chat, agent)),
    actorId: actor.id,
    source: intent.source,
    audience: intent.source === 'card' ? 'app' : 'model',
    selection: choice ? choice.serverTools : [],
  };
  const request = { target, caller, name: intent.serverToolName, arguments: intent.arguments };
  return { agent, request, askFirst: choice?.askFirst ?? null };
}

async function logRefusal({ runtime }: Chat, request: CallRequest, error: PatchbayError): Promise<Refusal> {
  const { executionId } = await runtime.calls.refuse(request, error.message);
  return { error, executionId, takesConnecting: takesConnecting(request.target, error) };
}

/** Logs a call that will not be sent, such as one that the user denied. */
export async function refuseCall(chat: Chat, intent: Intent, reason: string): Promise<Refusal> {
  const prepared = await prepareCall(chat, intent);
  return prepared ? logRefusal(chat, prepared.request, notAllowed(reason)) : { error: notAllowed(reason) };
}

async function allowedEntry(
  chat: Chat,
  request: CallRequest,
  signal: AbortSignal,
  listed?: ListedTool,
): Promise<CatalogEntry> {
  const { target, name, caller } = request;
  const early = refusalByName(target, name, caller);
  if (early) throw notAllowed(early);
  // A target is replaced whenever its settings change, so with the same one the earlier verdict stands.
  const entry =
    listed?.target === target
      ? listed.entry
      : (await unlessAborted(chat.runtime.calls.catalog(target, caller), signal)).entries.get(name);
  if (!entry) throw notAllowed(`The server lists no tool named "${name}".`);
  const refusal = refusalFor(entry, caller);
  if (refusal) throw notAllowed(refusal);
  return entry;
}

/**
 * Whether a call may be made and whether it needs approval. When that cannot be told, because the
 * catalog cannot be read, the call is refused: it might be one that needs approval.
 */
export async function permitCall(
  chat: Chat,
  intent: Intent,
  signal: AbortSignal,
  listed?: ListedTool,
): Promise<Permit | Refusal> {
  const prepared = await prepareCall(chat, intent);
  if (!prepared) return { error: notAllowed(TOOL_DELETED) };
  const { agent, request, askFirst } = prepared;
  try {
    const entry = await allowedEntry(chat, request, signal, listed);
    const { shown, fileIds, ...files } = await filesForCall(chat, agent, entry.definition, request);
    return {
      request: { ...request, arguments: shown ?? request.arguments, signal, ...files },
      shown,
      fileIds,
      entry,
      asksFirst: askFirst?.includes(entry.name) ?? asksByDefault(entry),
    };
  } catch (error) {
    if (isPatchbayError(error)) return logRefusal(chat, request, error);
    if (!signal.aborted) throw error;
    return logRefusal(
      chat,
      request,
      new PatchbayError('UPSTREAM_FAILED', 'The call was cancelled before it was sent.'),
    );
  }
}
