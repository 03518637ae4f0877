import { notFound } from '@/lib/platform/errors';
import { prepareRevocation } from '../grants/revoke';
import type { Scope } from '../scope';

export async function deleteTool({ runtime, organizationId, commit }: Scope, id: string): Promise<void> {
  const revoke = await prepareRevocation(runtime, { organizationId, toolId: id });
  await commit(id, async (tx) => {
    await tx.agent.updateMany({
      where: { organizationId, tools: { some: { toolId: id } } },
      data: { version: { increment: 1 } },
    });
    const { count } = await tx.tool.deleteMany({ where: { id, organizationId } });
    if (count === 0) throw notFound('tool');
  });
  runtime.changes.emit('tool', id);
  runtime.changes.emit('toolSessions', id);
  await revoke();
}
