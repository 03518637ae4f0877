import type { OpenAPI } from '@orpc/openapi';
import { z } from 'zod';
import * as schemas from '@/lib/chat/completion-schemas';
import { continueCompletion, joinCompletions, startCompletion } from '@/lib/chat/completions';
import { agentCatalogSchema, readAgentCatalogSchema } from '@/lib/chat/schemas';
import { readAgentCatalog } from '@/lib/chat/tools/agent-catalog';
import { operation } from '../operation';

type Answer = schemas.Completion | AsyncGenerator<schemas.Completion>;

/** An output schema is either a value or a stream, so the two shapes are documented here. */
function withBothShapes(generated: OpenAPI.OperationObject): OpenAPI.OperationObject {
  const schema = z.toJSONSchema(schemas.completionSchema) as OpenAPI.SchemaObject;
  const success = {
    description: 'The reply. With `isStreaming`, the data of each server-sent event is one such object.',
    content: { 'application/json': { schema }, 'text/event-stream': { schema } },
  };
  return { ...generated, responses: { ...generated.responses, 200: success } };
}

async function answer(
  completions: AsyncGenerator<schemas.Completion>,
  isStreaming: boolean,
): Promise<Answer> {
  return isStreaming ? completions : joinCompletions(completions);
}

export const complete = operation({
  method: 'POST',
  path: '/agents/{id}/completions',
  summary: 'Ask an agent',
  description: "Answers the reply's text, with no card.",
  role: 'tester',
  spec: withBothShapes,
})
  .input(schemas.completeSchema)
  .handler(async ({ context, input }) => answer(await startCompletion(context, input), input.isStreaming));

export const answerPending = operation({
  method: 'POST',
  path: '/conversations/{id}/pending/{pendingId}',
  summary: 'Answer a pending item',
  description: 'The reply goes on, in the shape of a completion.',
  role: 'tester',
  spec: withBothShapes,
})
  .input(schemas.answerPendingSchema)
  .handler(async ({ context, input }) => answer(await continueCompletion(context, input), input.isStreaming));

export const agentCatalog = operation({
  method: 'GET',
  path: '/agents/{id}/catalog',
  summary: 'List what an agent can call',
  role: 'tester',
})
  .input(readAgentCatalogSchema)
  .output(agentCatalogSchema)
  .handler(({ context, input }) => readAgentCatalog(context, input));
