import { modelTextOf } from '@/lib/chat/results/model-text';
import { fieldError, notFound, PatchbayError } from '@/lib/platform/errors';
import { beforeSending } from '@/lib/platform/outage';
import { askerOf, auditActingAs } from '../contacts/asker';
import { roleCovers } from '../members/roles';
import type { Scope } from '../scope';
import type { CallAnswer, CallToolInput } from './schemas';

/** A conversation's id selects a kept session and reaches the server, so it must be this caller's, for this contact. */
async function checkConversation(
  { runtime, actor, organizationId }: Scope,
  id: string,
  contactId: string | null,
): Promise<void> {
  const conversation = await runtime.db.conversation.findFirst({
    // Those in the widget have no member either, and only an admin may enter them.
    where: {
      id,
      organizationId,
      userId: actor.userId,
      ...(!roleCovers(actor.role, 'admin') && { inboxId: null }),
    },
  });
  if (!conversation) throw notFound('conversation');
  if (conversation.contactId !== contactId) {
    throw fieldError(
      'contactId',
      'This must be the contact that the conversation was started with, or none if it has none.',
    );
  }
}

/** The pipeline explains the outages that it meets. Any other came before it. */
export function callTool(scope: Scope, input: CallToolInput): Promise<CallAnswer> {
  return call(scope, input).catch(beforeSending);
}

async function call(scope: Scope, input: CallToolInput): Promise<CallAnswer> {
  const { runtime, actor, organizationId } = scope;
  const conversationId = input.conversationId ?? undefined;
  const target = await runtime.targets.require(organizationId, input.id);
  const asker = await askerOf(scope, input.contactId);
  if (conversationId) await checkConversation(scope, conversationId, asker.contact?.id ?? null);
  await auditActingAs(scope, asker, 'contact.called_as');

  const outcome = await runtime.calls.call({
    target,
    caller: { ...asker, actorId: actor.id, source: actor.userId ? 'playground' : 'api', conversationId },
    name: input.name,
    arguments: input.arguments,
    // A program with an admin's key supplies those values, and is owed the answer as it is. People in the console never see a secret.
    keepsEchoedHeaders: !actor.userId && roleCovers(actor.role, 'admin'),
  });
  const { executionId } = outcome;
  if ('error' in outcome) {
    const { code, message, data } = outcome.error;
    throw new PatchbayError(code, message, { ...data, executionId });
  }
  return {
    result: outcome.result,
    modelText: modelTextOf(outcome.result, outcome.entry.definition),
    executionId,
  };
}
