import { revokeTokens } from '@/lib/oauth/tokens';
import { wireOf } from '@/lib/oauth/wire';
import { unlessAborted } from '@/lib/platform/abort';
import type { Prisma } from '@/lib/platform/database/generated/client';
import { messageOf } from '@/lib/platform/errors';
import type { GuardedHttp } from '@/lib/platform/http/client';
import type { Runtime } from '../runtime';
import { openGrant, type Held } from './store';

const REVOCATIONS_AT_ONCE = 8;
const REVOCATION_MS = 10_000;
const WAIT_MS = 3000;

export type Revocable = Pick<Held, 'authority' | 'tokens'> & { http: GuardedHttp };

/** Never fails, and waits only briefly. What takes longer goes on by itself. */
export async function revokeQuietly({ log }: Pick<Runtime, 'log'>, revocables: Revocable[]): Promise<void> {
  const queue = revocables.values();
  const work = async (): Promise<void> => {
    for (const { http, authority, tokens } of queue) {
      await revokeTokens(wireOf(http, REVOCATION_MS), authority, tokens).catch((error: unknown) =>
        log.warn({ problem: messageOf(error) }, 'A token could not be revoked'),
      );
    }
  };
  const all = Promise.all(Array.from({ length: REVOCATIONS_AT_ONCE }, work));
  await unlessAborted(all, AbortSignal.timeout(WAIT_MS)).catch(() => {});
}

/** Call before these grants are deleted, and call what it answers after the commit. */
export async function prepareRevocation(
  runtime: Runtime,
  where: Prisma.GrantWhereInput,
): Promise<() => Promise<void>> {
  const rows = await runtime.db.grant.findMany({
    where,
    select: { id: true, toolId: true, sealedTokens: true },
  });
  const revocables = rows.map((row) => ({
    ...openGrant(runtime.keyring, row),
    http: runtime.http.forTool(row.toolId),
  }));
  return () => revokeQuietly(runtime, revocables);
}
