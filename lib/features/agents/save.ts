import { jsonOrNull, type Transaction } from '@/lib/platform/database/client';
import { fieldError, notFound } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import type { Scope } from '../scope';
import type { Agent, CreateAgentInput, UpdateAgentInput } from './schemas';
import { loadAgent } from './store';

async function checkReferences(
  tx: Transaction,
  organizationId: string,
  { id, slug, modelId, tools = [] }: UpdateAgentInput,
): Promise<void> {
  if (modelId && (await tx.model.count({ where: { id: modelId, organizationId } })) === 0) {
    throw fieldError('modelId', 'There is no such model in this organization.', 'NOT_FOUND');
  }
  const toolIds = tools.map(({ toolId }) => toolId);
  const known = await tx.tool.findMany({
    where: { id: { in: toolIds }, organizationId },
    select: { id: true },
  });
  for (const [index, toolId] of toolIds.entries()) {
    const field = `tools.${index}.toolId`;
    if (!known.some((tool) => tool.id === toolId))
      throw fieldError(field, `There is no tool ${toolId} in this organization.`, 'NOT_FOUND');
    if (toolIds.indexOf(toolId) !== index)
      throw fieldError(field, `The tool ${toolId} is listed twice. Merge its entries.`);
  }
  if (slug && (await tx.agent.count({ where: { organizationId, slug, id: { not: id } } })) > 0) {
    throw fieldError('slug', `Another agent has the slug "${slug}". Choose another.`);
  }
}

// A stray space would silently drop a server tool from the selection, or worse, its approval.
const withTrimmed = (names: string[] | null | undefined): string[] | undefined =>
  names ? [...new Set(names.map((name) => name.trim()))] : undefined;

async function replaceTools(
  tx: Transaction,
  organizationId: string,
  agentId: string,
  tools: CreateAgentInput['tools'],
): Promise<void> {
  await tx.agentTool.deleteMany({ where: { agentId } });
  await tx.agentTool.createMany({
    data: tools.map(({ toolId, serverTools, askFirst }, position) => ({
      organizationId,
      agentId,
      toolId,
      position,
      serverTools: jsonOrNull(withTrimmed(serverTools)),
      askFirst: jsonOrNull(withTrimmed(askFirst)),
    })),
  });
}

export async function createAgent(
  { runtime, organizationId, commit }: Scope,
  input: CreateAgentInput,
): Promise<Agent> {
  const id = newId('agent');
  const { tools, ...settings } = input;
  await commit(id, async (tx) => {
    await checkReferences(tx, organizationId, { id, ...input });
    await tx.agent.create({ data: { id, organizationId, ...settings } });
    await replaceTools(tx, organizationId, id, tools);
  });
  return loadAgent(runtime, organizationId, id);
}

export async function updateAgent(
  { runtime, organizationId, commit }: Scope,
  input: UpdateAgentInput,
): Promise<Agent> {
  const { id, tools, ...settings } = input;
  await commit(id, async (tx) => {
    if ((await tx.agent.count({ where: { id, organizationId } })) === 0) throw notFound('agent');
    await checkReferences(tx, organizationId, input);
    await tx.agent.update({ where: { id }, data: { ...settings, version: { increment: 1 } } });
    if (tools) await replaceTools(tx, organizationId, id, tools);
  });
  runtime.changes.emit('agent', id);
  return loadAgent(runtime, organizationId, id);
}

/** Its conversations go with it. Its executions stay. */
export async function deleteAgent({ runtime, organizationId, commit }: Scope, id: string): Promise<void> {
  await commit(id, async (tx) => {
    const { count } = await tx.agent.deleteMany({ where: { id, organizationId } });
    if (count === 0) throw notFound('agent');
  });
  runtime.changes.emit('agent', id);
}
