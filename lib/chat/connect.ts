import type { Agent } from '@/lib/features/agents/schemas';
import { confirmAuthorization, startAuthorization } from '@/lib/features/grants/authorize';
import { isPatchbayError, PatchbayError } from '@/lib/platform/errors';
import type { Chat } from './chat';
import type { Pending } from './completion-schemas';
import { askerIn } from './person';
import type { CallPart } from './schemas';
import { hasToConnect } from './tools/gather';

const needsCredential = (toolName: string): string =>
  `"${toolName}" has no sign-in page. It needs a credential for you, and can go on once that has been added.`;

/** The link is made for this one answer, and is never stored. */
export async function connectItem(chat: Chat, { id, toolId, toolName }: CallPart): Promise<Pending> {
  const { runtime, organizationId, contactId } = chat;
  const item = { id, kind: 'connect', toolId: toolId ?? '' } as const;
  try {
    const target = await runtime.targets.require(organizationId, item.toolId);
    if (contactId && target.registry?.authType === 'service_account')
      return { ...item, text: needsCredential(toolName) };
    const { url, finish } = await startAuthorization(chat, { id: target.id, contactId, isFromChat: true });
    const then = finish === 'code' ? ', then send the code that you are shown' : '';
    return { ...item, text: `Connect ${toolName}: open the link and sign in${then}.`, url };
  } catch (error) {
    if (!isPatchbayError(error)) throw error;
    const hasNoOAuth = contactId && error.data?.['cause'] === 'unusable';
    const text = hasNoOAuth ? needsCredential(toolName) : `"${toolName}" cannot be connected right now.`;
    return { ...item, text, detail: error.message };
  }
}

/** Throws unless the person has access to the call's tool by now, so that the pause stays open. */
export async function finishConnecting(
  chat: Chat,
  agent: Agent,
  { toolId, toolName }: CallPart,
  code: string | null | undefined,
): Promise<void> {
  const { id } = await chat.runtime.targets.require(chat.organizationId, toolId ?? '');
  if (code) await confirmAuthorization(chat, { id, contactId: chat.contactId, code });
  if (!(await hasToConnect({ ...chat, asker: await askerIn(chat, agent) }, agent, id))) return;

  const fix = chat.contactId
    ? 'Sign in and give the code, or add a credential for the contact.'
    : 'Sign in first.';
  throw new PatchbayError(
    'AUTHORIZATION_REQUIRED',
    code
      ? `"${toolName}" refuses the account that was just connected.`
      : `"${toolName}" is not connected yet. ${fix}`,
  );
}
