import type { ReadResourceResult } from '@modelcontextprotocol/client';
import type { ToolTarget } from '@/lib/calls/types';
import { markOf } from '@/lib/features/attachments/links';
import type { CallResult } from '@/lib/mcp/types';
import { notFound, PatchbayError } from '@/lib/platform/errors';
import type { CardCallInput, CardContextInput, CardSandbox } from './card-schemas';
import type { Chat } from './chat';
import { contextTextOf } from './prompt/card-context';
import { sandboxPath } from './sandbox-path';
import { findCall, savePart } from './store/messages';
import { addressOf, type StoredCall } from './store/parts';
import { permitCall, prepareCall, refuseCall, type Intent } from './tools/permit';

const CALL_LIMIT_MS = 30_000;
const TOOL_MOVED =
  'The tool has moved to another server since this card was shown. Ask again for a new card.';

interface StoredCard {
  call: StoredCall;
  hash: string;
  /** The sites that embed the inbox which the conversation came through. */
  sites: string[];
}

async function loadCard(
  { runtime: { db }, organizationId, conversationId }: Chat,
  callId: string,
): Promise<StoredCard> {
  const call = await findCall(db, conversationId, callId);
  if (!call?.card?.hash) throw notFound('card');
  const { inboxId } = await db.conversation.findFirstOrThrow({
    where: { id: conversationId, organizationId },
    select: { inboxId: true },
  });
  const inbox =
    inboxId === null ? null : await db.inbox.findFirst({ where: { id: inboxId, organizationId } });
  if (inbox && !inbox.showsCards)
    throw new PatchbayError('FORBIDDEN', 'Cards are switched off for this inbox.');
  return { call, hash: call.card.hash, sites: (inbox?.allowedOrigins ?? []) as string[] };
}

/** A card is one server's code. When its tool is pointed at another server, the card gets nothing of that one. */
function cameFrom(call: StoredCall, target: ToolTarget): boolean {
  return call.hidden?.cardOrigin === target.url.origin;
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
  const { call, sites } = await loadCard(chat, callId);
  const target = call.toolId === null ? null : await runtime.targets.get(organizationId, call.toolId);
  const hasToolMoved = !!target && !cameFrom(call, target);
  const origins = (!hasToolMoved && target?.registry?.cspAllowedOrigins) || [];
  return {
    path: sandboxPath(runtime.keyring.sessionSecret, { origins, ancestors: sites }),
    allowedOrigins: origins,
    hasToolMoved,
  };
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
  if (!cameFrom(call, permit.request.target)) throw (await refuseCall(chat, intent, TOOL_MOVED)).error;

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
  if (!cameFrom(call, prepared.request.target)) throw new PatchbayError('TOOL_NOT_ALLOWED', TOOL_MOVED);
  const { target, caller } = prepared.request;
  return chat.runtime.calls.readResource(target, caller, uri, [markOf(chat.runtime, chat.conversationId)]);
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
