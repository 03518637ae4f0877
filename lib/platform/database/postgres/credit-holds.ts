import type { Database } from '../client';
import { fundsOf, type CreditPool } from '../credit-pool';
import type { CreditAccount } from '../generated/client';

// The database's clock, which all replicas share.
const NOW = `(clock_timestamp() AT TIME ZONE 'UTC')`;
/** How long the credits of a replica that died stay out of use. */
const LAPSE = `interval '30 seconds'`;

// The others' commits of the log wait for this lock. A replica that hangs must lose it before they time out.
const LOCK_ACCOUNT = `
  SELECT enforced, balance::float8, "readPrice"::float8, "writePrice"::float8,
    set_config('idle_in_transaction_session_timeout', '5s', true)
  FROM "CreditAccount" WHERE "organizationId" = $1 FOR NO KEY UPDATE`;
// A statement of its own, so that it sees the holds of whoever had the lock before.
const KEEP_OTHERS = `
  WITH dropped AS (
    DELETE FROM "CreditHold" WHERE "organizationId" = $1 AND ("replicaId" = $2 OR "expiresAt" < ${NOW})
    RETURNING credits)
  SELECT (
    (SELECT coalesce(sum(credits), 0) FROM "CreditHold" WHERE "organizationId" = $1)
    - (SELECT coalesce(sum(credits), 0) FROM dropped))::float8 AS credits`;
const HOLD = `
  INSERT INTO "CreditHold" ("organizationId", "replicaId", credits, "expiresAt")
  VALUES ($1, $2, $3, ${NOW} + ${LAPSE})`;

/** The holds of all replicas add up to at most the balance, so together they cannot overspend it. */
export function sharedCredits(db: Database, replicaId: string): CreditPool {
  return {
    isShared: true,
    hold: (organizationId, onConnected, decide) =>
      db.$transaction(async (tx) => {
        await onConnected();
        const [account] = await tx.$queryRawUnsafe<CreditAccount[]>(LOCK_ACCOUNT, organizationId);
        const [others] = await tx.$queryRawUnsafe<{ credits: number }[]>(
          KEEP_OTHERS,
          organizationId,
          replicaId,
        );
        const decision = decide(fundsOf(account, others?.credits ?? 0));
        if (decision.held > 0) await tx.$executeRawUnsafe(HOLD, organizationId, replicaId, decision.held);
        return decision;
      }),
  };
}
