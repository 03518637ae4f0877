import type { ReadResourceResult } from '@modelcontextprotocol/client';
import type { CallResult } from '@/lib/mcp/types';
import { notFound, PatchbayError } from '@/lib/platform/errors';
import type { Chat } from './chat';
import { contextTextOf } from './prompt/card-context';
import { sandboxPath } from './sandbox-path';
import type { CardCallInput, CardContextInput, CardSandbox } from './schemas';
import { findCall, savePart } from './store/messages';
import { addressOf, type StoredCall } from './store/parts';
import { permitCall, prepareCall, type Intent } from './tools/permit';

const CALL_LIMIT_MS = 30_000;

async function loadCard(
  { runtime, conversationId }: Chat,
  callId: string,
): Promise<{ call: StoredCall; hash: string }> {
  const call = await findCall(runtime.db, conversationId, callId);
  if (!call?.card?.hash) throw notFound('card');
  return { call, hash: call.card.hash };
}

export async function readCardHtml(chat: Chat, callId: string): Promise<{ html: string }> {
  const { hash } = await loadCard(chat, callId);
  return chat.runtime.db.cardDocument.findUniqueOrThrow({
    where: { organizationId_hash: { organizationId: chat.organizationId, hash } },
    select: { html: true },
  });
}

/** Goes by the registry as it is now, and never by what the card's server asks for. */
export async function readCardSandbox(chat: Chat, callId: string): Promise<CardSandbox> {
  const { runtime, organizationId } = chat;
  const { call } = await loadCard(chat, callId);
  const target = call.toolId === null ? null : await runtime.targets.get(organizationId, call.toolId);
  const allowedOrigins = target?.registry?.cspAllowedOrigins ?? [];
  return { path: sandboxPath(runtime.keyring.sessionSecret, allowedOrigins), allowedOrigins };
}

/** The card names only a server tool. Which tool that belongs to comes from the stored call. */
export async function callFromCard(
  chat: Chat,
  input: CardCallInput,
): Promise<{ result: CallResult; executionId: string }> {
  const { call } = await loadCard(chat, input.callId);
  const signal = AbortSignal.timeout(CALL_LIMIT_MS);
  const intent: Intent = {
    toolId: call.toolId,
    serverToolName: input.name,
    arguments: input.arguments,
    source: 'card',
  };
  const permit = await permitCall(chat, intent, signal);
  if ('error' in permit) throw permit.error;

  const isUnprompted = !permit.entry.safeToResend && !input.userGesture;
  if ((permit.asksFirst || isUnprompted) && !input.approved) {
    throw new PatchbayError(
      'APPROVAL_REQUIRED',
      `"${input.name}" needs the user's approval before a card may call it.`,
    );
  }

  const outcome = await chat.runtime.calls.call(permit.request);
  if (!('error' in outcome)) return { result: outcome.result, executionId: outcome.executionId };
  if (!signal.aborted) throw outcome.error;
  const message = `The server did not answer the card within ${CALL_LIMIT_MS / 1000} seconds. ${outcome.error.message}`;
  throw new PatchbayError('UPSTREAM_TIMEOUT', message, outcome.error.data);
}

export async function readCardResource(chat: Chat, callId: string, uri: string): Promise<ReadResourceResult> {
  const { call } = await loadCard(chat, callId);
  const prepared = await prepareCall(chat, { ...call, source: 'card' });
  if (!prepared || prepared.request.caller.selection?.length === 0) {
    throw new PatchbayError('TOOL_NOT_ALLOWED', "The agent no longer has this card's tool.");
  }
  return chat.runtime.calls.readResource(prepared.request.target, prepared.request.caller, uri);
}

/** Keeps only the latest. Empty context clears it. */
export async function setCardContext(chat: Chat, input: CardContextInput): Promise<void> {
  const { call } = await loadCard(chat, input.callId);
  const hidden = { ...call.hidden, cardContext: { text: contextTextOf(input), setAt: Date.now() } };
  await savePart(
    chat.runtime.db,
    { organizationId: chat.organizationId, ...addressOf(call.id) },
    { ...call, hidden },
  );
}
