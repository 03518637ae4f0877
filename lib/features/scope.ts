import type { Transaction } from '@/lib/platform/database/client';
import type { AuditDetails } from './audit/schemas';
import type { Role } from './members/roles';
import type { Runtime } from './runtime';

/** Who is asking: a signed-in member or an API key, in one organization. */
export interface Actor {
  id: string;
  name: string;
  organizationId: string;
  role: Role;
  isOperator: boolean;
  /** All three are null for an API key. */
  memberId: string | null;
  userId: string | null;
  sessionId: string | null;
}

/** Adds to an audit event's details. With `organizationId`, the event goes to that organization's trail. */
export type Describe<Result> = (result: Result) => AuditDetails & { organizationId?: string };

/** What every feature function is given. */
export interface Scope {
  runtime: Runtime;
  actor: Actor;
  organizationId: string;
  /**
   * Runs `work` and writes the operation's audit event in one transaction. `work` must use only `tx`
   * and never wait on the network: on SQLite nothing else runs until it ends.
   */
  commit: <Result>(
    targetId: string,
    work: (tx: Transaction) => Promise<Result>,
    describe?: Describe<Result>,
  ) => Promise<Result>;
}
