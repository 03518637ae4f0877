import type { Prisma } from '@/lib/platform/database/generated/client';
import { notFound } from '@/lib/platform/errors';
import { matching, pageWindow, type Rows } from '../paging';
import type { Runtime } from '../runtime';
import type { Scope } from '../scope';
import { namesIn } from '../tools/store';
import { skillsSchema, type Agent, type ListAgentsInput } from './schemas';

const include = {
  model: { select: { name: true } },
  tools: { orderBy: { position: 'asc' }, include: { tool: { select: { displayName: true } } } },
} satisfies Prisma.AgentInclude;

function present({
  model,
  tools,
  createdAt,
  updatedAt,
  ...row
}: Prisma.AgentGetPayload<{ include: typeof include }>): Agent {
  return {
    ...row,
    skills: [...new Set(skillsSchema.parse(row.skills ?? []))],
    modelName: model?.name ?? null,
    tools: tools.map(({ toolId, tool, serverTools, askFirst }) => ({
      toolId,
      toolName: tool.displayName,
      serverTools: namesIn(serverTools),
      askFirst: namesIn(askFirst),
    })),
    createdAt: createdAt.toISOString(),
    updatedAt: updatedAt.toISOString(),
  };
}

export async function loadAgent({ db }: Runtime, organizationId: string, id: string): Promise<Agent> {
  const row = await db.agent.findFirst({ where: { id, organizationId }, include });
  if (!row) throw notFound('agent');
  return present(row);
}

export async function listAgents(
  { runtime: { db }, organizationId }: Scope,
  input: ListAgentsInput,
): Promise<Rows<Agent>> {
  const where = { organizationId, ...matching(input.search, 'name', 'slug') };
  const orderBy = [{ [input.sort]: input.order }, { id: input.order }];
  const rows = await db.agent.findMany({ where, orderBy, include, ...pageWindow(input) });
  return { count: await db.agent.count({ where }), results: rows.map(present) };
}
