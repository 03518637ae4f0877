import { transact } from '@/lib/platform/database/transact';
import { notFound } from '@/lib/platform/errors';
import type { Scope } from '../scope';
import { checkTool } from '../tools/health';
import { auditGrant } from './activate';
import { holderIn, resolveHolder, subjectOf, type Holder } from './holders';
import { revokeQuietly, waitingTokensOf } from './revoke';
import type { HolderAddress } from './schemas';
import { openGrant } from './store';

/** Also cancels the holder's open links and codes. With nothing to end, it does nothing. */
async function disconnect({ runtime, actor }: Scope, holder: Holder): Promise<void> {
  const { organizationId, toolId, holderId } = holder;
  const { grant, flows } = await transact(runtime.db, [organizationId, holderId], async (tx) => {
    // Read by writing, so that no refresh or callback can store tokens that would go unrevoked.
    const ending = { where: holder, data: { expiresAt: new Date() } };
    const found = {
      grant: (await tx.grant.updateManyAndReturn(ending))[0],
      flows: await tx.authorizationFlow.updateManyAndReturn(ending),
    };
    await tx.grant.deleteMany({ where: holder });
    await tx.authorizationFlow.deleteMany({ where: holder });
    if (found.grant) await auditGrant(tx, actor, 'grant.revoked', holder);
    return found;
  });
  runtime.grants.changed(toolId, holderId, grant?.id);

  const held = grant ? [{ ...openGrant(runtime.keyring, grant), http: runtime.http.forTool(toolId) }] : [];
  await Promise.all([
    revokeQuietly(runtime, [...held, ...flows.flatMap((flow) => waitingTokensOf(runtime, flow))]),
    grant && subjectOf(holder) === 'shared' && checkTool(runtime, { id: toolId, organizationId }),
  ]);
}

export async function revokeAuthorization(scope: Scope, address: HolderAddress): Promise<void> {
  await disconnect(scope, (await resolveHolder(scope, address)).holder);
}

/** Any holder's, such as another member's, or one left from before the tool's `authSubject` changed. */
export async function deleteGrant(scope: Scope, toolId: string, holderId: string): Promise<void> {
  const grant = await scope.runtime.db.grant.findFirst({
    where: { organizationId: scope.organizationId, toolId, holderId },
  });
  if (!grant) throw notFound('grant');
  await disconnect(scope, holderIn(grant));
}
