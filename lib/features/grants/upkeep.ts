import type { Runtime } from '../runtime';
import { revokeQuietly, waitingTokensOf, type Revocable } from './revoke';

const FLOWS_PER_ROUND = 500;

/** Deletes links and codes that have run out, and revokes the tokens that nobody confirmed. */
export async function deleteExpiredFlows(runtime: Runtime): Promise<void> {
  const { db } = runtime;
  const expired = { expiresAt: { lt: new Date() } };
  await db.authorizationFlow.deleteMany({ where: { ...expired, codeHash: null } });

  const revocables: Revocable[] = [];
  for (const flow of await db.authorizationFlow.findMany({ where: expired, take: FLOWS_PER_ROUND })) {
    const { id, organizationId, holderId, codeHash } = flow;
    const { count } = await db.authorizationFlow.deleteMany({ where: { id, codeHash } });
    // Many providers end all of a person's tokens with any one of them. That would undo a second try that worked,
    // or the grant of an admin who tried a contact's link with their own account.
    const mayBeSamePerson = { organizationId, OR: [{ holderId }, { contactId: null }], refusal: null };
    const hasConnected = await db.grant.count({ where: mayBeSamePerson });
    if (count === 1 && !hasConnected) revocables.push(...waitingTokensOf(runtime, flow));
  }
  await revokeQuietly(runtime, revocables);
}
