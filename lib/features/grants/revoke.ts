import { revokeTokens } from '@/lib/oauth/tokens';
import { wireOf } from '@/lib/oauth/wire';
import { unlessAborted } from '@/lib/platform/abort';
import type { AuthorizationFlow as FlowRow } from '@/lib/platform/database/generated/client';
import { messageOf } from '@/lib/platform/errors';
import type { GuardedHttp } from '@/lib/platform/http/client';
import type { Runtime } from '../runtime';
import type { Holder } from './holders';
import { openFlow, openGrant, type Held } from './store';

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

export function waitingTokensOf({ keyring, http }: Runtime, flow: FlowRow): Revocable[] {
  const { authority, tokens } = openFlow(keyring, flow);
  return tokens ? [{ authority, tokens, http: http.forTool(flow.toolId) }] : [];
}

/** Call before these grants and flows are deleted, and call what it answers after the commit. */
export async function prepareRevocation(
  runtime: Runtime,
  where: Partial<Holder>,
): Promise<() => Promise<void>> {
  const { db, keyring, http } = runtime;
  const grants = await db.grant.findMany({ where, select: { id: true, toolId: true, sealedTokens: true } });
  const flows = await db.authorizationFlow.findMany({ where: { ...where, codeHash: { not: null } } });
  const revocables = [
    ...grants.map((row) => ({ ...openGrant(keyring, row), http: http.forTool(row.toolId) })),
    ...flows.flatMap((flow) => waitingTokensOf(runtime, flow)),
  ];
  return () => revokeQuietly(runtime, revocables);
}
