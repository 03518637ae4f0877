import { attachFiles } from '@/lib/features/attachments/attach';
import { filesIn } from '@/lib/features/attachments/for-model';
import type { FilePart } from '@/lib/features/attachments/schemas';
import { notFound } from '@/lib/platform/errors';
import type { Chat } from './chat';
import { lastMessage } from './interrupt';
import { launch, requireModel } from './launch';
import { runLoop } from './loop';
import { askerIn } from './person';
import { Reply } from './reply';
import type { ChatEvent, RunCommandInput } from './schemas';
import { abandon } from './stop';
import { insertMessage } from './store/messages';
import { callIdOf, type StoredCall, type StoredMessage, type StoredPart } from './store/parts';
import { hasToConnect } from './tools/gather';
import { runCall } from './tools/run-call';
import { STAND_IN_NAME } from './tools/stand-in';

const MAX_TITLE_LENGTH = 80;
const NOT_ANSWERED = 'The user wrote a new message instead of answering this. It did not run.';

interface Exchange {
  reply: Reply;
  before: StoredMessage[];
}

async function addExchange(chat: Chat, parts: StoredPart[], title: string): Promise<Exchange> {
  const { runtime, organizationId, conversationId } = chat;
  const last = await lastMessage(runtime, conversationId);
  const abandoned = last?.status === 'paused' ? [last] : [];
  for (const paused of abandoned) await abandon(chat, paused, NOT_ANSWERED);

  const position = last ? last.position + 1 : 0;
  const shortTitle = title.slice(0, MAX_TITLE_LENGTH).replace(/\s+/g, ' ').trim().toWellFormed();
  return runtime.db.$transaction(async (tx) => {
    const { count } = await tx.conversation.updateMany({
      where: { id: conversationId },
      data: { updatedAt: new Date(), ...(position === 0 && { title: shortTitle }) },
    });
    if (count === 0) throw notFound('conversation');
    await attachFiles(tx, chat, filesIn({ parts }));
    const owner = { organizationId, conversationId };
    const question = await insertMessage(tx, {
      ...owner,
      position,
      role: 'user',
      status: 'done',
      parts,
    });
    const answer = await insertMessage(tx, {
      ...owner,
      position: position + 1,
      role: 'assistant',
      status: 'streaming',
      parts: [],
    });
    return { reply: new Reply(runtime.db, answer), before: [...abandoned, question] };
  });
}

export async function sendMessage(
  chat: Chat,
  content: string,
  files: FilePart[],
): Promise<AsyncGenerator<ChatEvent>> {
  const claim = await chat.runtime.replies.claim(chat.conversationId);
  return launch(chat, claim, async (setting) => {
    const access = requireModel(setting);
    const { reply, before } = await addExchange(
      chat,
      content ? [{ type: 'text', text: content }, ...files] : files,
      content || (files[0]?.filename ?? ''),
    );
    return { reply, before, work: (run) => runLoop(run, setting.agent, access) };
  });
}

/** One call from the `/` form. It needs no model, and a model that comes later sees it as a call. */
export async function sendCommand(chat: Chat, input: RunCommandInput): Promise<AsyncGenerator<ChatEvent>> {
  const { runtime, organizationId } = chat;
  const claim = await runtime.replies.claim(chat.conversationId);
  return launch(chat, claim, async ({ agent }) => {
    const target = await runtime.targets.get(organizationId, input.toolId);
    if (!target) throw notFound('tool');
    const isStandIn =
      input.name === STAND_IN_NAME &&
      (await hasToConnect({ ...chat, asker: await askerIn(chat, agent) }, agent, target.id));
    const command = { serverToolName: input.name, arguments: input.arguments };
    const { reply, before } = await addExchange(
      chat,
      [{ type: 'command', ...command }],
      isStandIn ? `Connect ${target.displayName}` : `/${input.name}`,
    );
    const call: StoredCall = {
      type: 'call',
      id: callIdOf(reply.message.id, 0),
      toolId: target.id,
      toolName: target.displayName,
      ...command,
      isStandIn: isStandIn || undefined,
      state: 'running',
      hidden: { step: 1 },
    };
    return {
      reply,
      before,
      async work(run) {
        reply.add(call);
        await runCall(run, call);
        return reply.isWaiting ? 'paused' : 'done';
      },
    };
  });
}
