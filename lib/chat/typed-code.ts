import { filesToSend } from '@/lib/features/attachments/attach';
import type { AttachmentList } from '@/lib/features/attachments/schemas';
import { confirmAuthorization } from '@/lib/features/grants/authorize';
import { hashOf, normalizeCode } from '@/lib/features/grants/codes';
import type { Chat } from './chat';
import { decide } from './decide';
import type { ChatEvent } from './schemas';
import { sendMessage } from './send';
import { findMessages } from './store/messages';
import { callsIn } from './store/parts';

const AS_SHOWN = /^[0-9a-z]{4}-[0-9a-z]{4}$/i;
// A lookahead, so that in "code 7K2M QX4D" the first two words do not hide the last two.
const AS_TYPED = /\b(?=([0-9a-z]{4}[ \p{Pd}]?[0-9a-z]{4})\b)/giu;
/** Each is a guess that no limit counts, so there are few. */
const MAX_CANDIDATES = 20;

function candidatesIn(text: string): string[] {
  const words = Array.from(text.matchAll(AS_TYPED), ([, word = '']) => word);
  const unlikeProse = words.filter((word) => /[\d\p{Pd}]/u.test(word) || word === word.toUpperCase());
  return [text, ...new Set(unlikeProse)].slice(0, MAX_CANDIDATES);
}

/** One of the contact's own codes that has not been used yet: the whole text, or a word in it. */
async function liveCodeIn(
  { runtime: { db, keyring }, contactId }: Chat,
  text: string,
): Promise<{ code: string; toolId: string; toolName: string } | undefined> {
  const flows = await db.authorizationFlow.findMany({
    where: { contactId, codeHash: { not: null }, expiresAt: { gt: new Date() } },
    select: { codeHash: true, toolId: true, tool: { select: { displayName: true } } },
  });
  // The words come before the whole text, which may be a code and a remark in another script.
  for (const code of flows.length > 0 ? candidatesIn(text).toReversed() : []) {
    const hash = hashOf(keyring, 'code', normalizeCode(code));
    const flow = flows.find(({ codeHash }) => codeHash === hash);
    if (flow) return { code, toolId: flow.toolId, toolName: flow.tool.displayName };
  }
  return undefined;
}

/** A contact may type their code into the chat. It then connects them, and is neither stored nor shown to the model. */
export async function sendMessageOrCode(
  chat: Chat,
  content: string,
  attachments: AttachmentList,
): Promise<AsyncGenerator<ChatEvent>> {
  const { runtime, conversationId, contactId } = chat;
  const files = await filesToSend(runtime.db, chat, attachments);
  if (!contactId) return sendMessage(chat, content, files);
  const text = content.normalize('NFKC');
  const live = await liveCodeIn(chat, text);
  // While a connection is awaited, a message that has only the shape of a code is a mistyped one.
  if (!live && !AS_SHOWN.test(text)) return sendMessage(chat, content, files);

  const code = live?.code ?? text;
  const saysMore = /[\p{L}\p{N}]/u.test(text.replaceAll(code, ''));
  const [paused] = await findMessages(runtime.db, { where: { conversationId, status: 'paused' } });
  const waiting = callsIn(paused?.parts ?? [], 'awaiting_connection').find(
    ({ toolId }) => !live || toolId === live.toolId,
  );
  // More words may well say "do something else", so only a bare code resumes what was waiting.
  if (waiting && !saysMore && files.length === 0)
    return decide(chat, { id: conversationId, pendingId: waiting.id, accept: true, code });
  if (!live) return sendMessage(chat, content, files);

  // Refused while a reply runs, before the code is used up.
  const claim = await runtime.replies.claim(conversationId);
  await claim.during(() => confirmAuthorization(chat, { id: live.toolId, contactId, code }));
  const note = `I have connected ${live.toolName}.`;
  return sendMessage(chat, saysMore ? text.replaceAll(code, () => `[${note}]`) : note, files);
}
