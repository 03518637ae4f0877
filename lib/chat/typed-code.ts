import { confirmAuthorization } from '@/lib/features/grants/authorize';
import { hashOf, normalizeCode } from '@/lib/features/grants/codes';
import type { Chat } from './chat';
import { decide } from './decide';
import type { ChatEvent } from './schemas';
import { sendMessage } from './send';
import { findMessages } from './store/messages';
import { callsIn } from './store/parts';

const CODE_SHAPE = /\b[0-9a-z]{4}-[0-9a-z]{4}\b/gi;
const MAX_CANDIDATES = 3;
const MAX_LENGTH = 500;

/** One of the contact's own codes that has not been used yet: the whole text, or a word in it. */
async function liveCodeIn(
  { runtime: { db, keyring }, contactId }: Chat,
  words: string[],
): Promise<{ code: string; toolId: string; toolName: string } | undefined> {
  const byHash = new Map(words.map((word) => [hashOf(keyring, 'code', normalizeCode(word)), word]));
  const flow = await db.authorizationFlow.findFirst({
    where: { contactId, codeHash: { in: [...byHash.keys()] }, expiresAt: { gt: new Date() } },
    include: { tool: { select: { displayName: true } } },
  });
  const code = flow?.codeHash && byHash.get(flow.codeHash);
  return code ? { code, toolId: flow.toolId, toolName: flow.tool.displayName } : undefined;
}

/** A contact may type their code into the chat. It then connects them, and is neither stored nor shown to the model. */
export async function sendMessageOrCode(chat: Chat, content: string): Promise<AsyncGenerator<ChatEvent>> {
  const { runtime, conversationId, contactId } = chat;
  if (!contactId || content.length > MAX_LENGTH) return sendMessage(chat, content);

  const shaped = content.normalize('NFKC').match(CODE_SHAPE)?.slice(0, MAX_CANDIDATES) ?? [];
  const live = await liveCodeIn(chat, [content, ...shaped]);
  // While a connection is awaited, a message that has only the shape of a code is a mistyped one.
  if (!live && shaped[0] !== content) return sendMessage(chat, content);

  const [paused] = await findMessages(runtime.db, { where: { conversationId, status: 'paused' } });
  const waiting = callsIn(paused?.parts ?? [], 'awaiting_connection').find(
    ({ toolId }) => !live || toolId === live.toolId,
  );
  if (waiting)
    return decide(chat, {
      id: conversationId,
      pendingId: waiting.id,
      accept: true,
      code: live?.code ?? content,
    });
  if (!live) return sendMessage(chat, content);

  await confirmAuthorization(chat, { id: live.toolId, contactId, code: live.code });
  return sendMessage(chat, `I have connected ${live.toolName}.`);
}
