import { modelTextOf } from '@/lib/chat/results/model-text';
import { notFound, PatchbayError } from '@/lib/platform/errors';
import { roleCovers } from '../members/roles';
import type { Scope } from '../scope';
import type { CallAnswer, CallToolInput } from './schemas';

export async function callTool(
  { runtime, actor, organizationId }: Scope,
  input: CallToolInput,
): Promise<CallAnswer> {
  const { conversationId } = input;
  const target = await runtime.targets.require(organizationId, input.id);
  // Its id selects a kept session, so it must be the caller's own.
  const where = { id: conversationId, organizationId, userId: actor.userId };
  if (conversationId && (await runtime.db.conversation.count({ where })) === 0)
    throw notFound('conversation');

  const outcome = await runtime.calls.call({
    target,
    caller: { actorId: actor.id, source: actor.userId ? 'playground' : 'api', conversationId },
    name: input.name,
    arguments: input.arguments,
    verbatim: roleCovers(actor.role, 'admin'),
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
