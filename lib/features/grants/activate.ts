import type { Transaction } from '@/lib/platform/database/client';
import type { AuthorizationFlow as FlowRow } from '@/lib/platform/database/generated/client';
import { transact } from '@/lib/platform/database/transact';
import { newId } from '@/lib/platform/ids';
import { recordAuditEvent } from '../audit/record';
import type { Runtime } from '../runtime';
import type { Actor } from '../scope';
import { checkTool } from '../tools/health';
import type { Target } from '../tools/targets';
import { holderIn, subjectOf, type Holder } from './holders';
import { grantColumns, sealFlow, type FlowDetails } from './store';

/** Written here and not by an operation's `commit`, because the chat and the callback change grants too. */
export async function auditGrant(
  tx: Transaction,
  actor: Pick<Actor, 'id' | 'name'>,
  action: `grant.${string}`,
  { organizationId, toolId, holderId }: Holder,
): Promise<void> {
  const { displayName } = await tx.tool.findUniqueOrThrow({
    where: { id: toolId },
    select: { displayName: true },
  });
  await recordAuditEvent(tx, { ...actor, organizationId }, action, toolId, { name: displayName, holderId });
}

/** False once the tool has moved, or no longer uses this kind of holder's grant. */
export function stillApplies(target: Target | null, holder: Holder, { origin }: FlowDetails): boolean {
  return target?.url.origin === origin && target.authSubject === subjectOf(holder);
}

/** Makes a flow's tokens the holder's grant. False when the flow was used or cancelled first. */
export async function activateGrant(
  runtime: Runtime,
  actor: Pick<Actor, 'id' | 'name'>,
  flow: FlowRow,
  { tokens, ...details }: FlowDetails,
): Promise<boolean> {
  if (!tokens) return false;
  const { db, keyring, grants } = runtime;
  const holder = holderIn(flow);
  const id = newId('grant');
  const columns = grantColumns(keyring, id, { origin: details.origin, authority: details.authority, tokens });

  const outcome = await transact(db, [holder.organizationId, holder.holderId], async (tx) => {
    // The row stays, without its tokens, so that a replayed link can be told that it was used.
    const { count } = await tx.authorizationFlow.updateMany({
      where: { id: flow.id, codeHash: flow.codeHash },
      data: { codeHash: null, sealedDetails: sealFlow(keyring, flow.id, details) },
    });
    if (count === 0) return null;
    // The old tokens are not revoked: at many providers that would end the new ones too.
    const replaced = await tx.grant.findFirst({ where: holder, select: { id: true } });
    await tx.grant.deleteMany({ where: holder });
    await tx.grant.create({ data: { id, ...holder, ...columns } });
    await auditGrant(tx, actor, 'grant.created', holder);
    return { replacedId: replaced?.id };
  });
  if (!outcome) return false;

  grants.changed(holder.toolId, holder.holderId, outcome.replacedId);
  const target =
    subjectOf(holder) === 'shared' && (await runtime.targets.get(holder.organizationId, holder.toolId));
  if (target) await checkTool(runtime, target);
  return true;
}
