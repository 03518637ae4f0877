import type { Transaction } from '@/lib/platform/database/client';
import type { AuditDetails } from './audit/schemas';
import type { Role } from './members/roles';
import type { Runtime } from './runtime';

/** Someone in the Web Chat widget: a contact, or else an anonymous visitor. */
export interface Guest {
  inboxId: string;
  agentId: string;
  showsCards: boolean;
  /** Exactly one of the two is set, and is also the actor's `id`. */
  contactId: string | null;
  visitorId: string | null;
  /** Where the request came from, for rate limits. */
  address: string;
}

/** Who is asking: a signed-in member, an API key or a widget token, in one organization. */
export interface Actor {
  id: string;
  name: string;
  organizationId: string;
  role: Role;
  isOperator: boolean;
  /** All three are null for an API key and for a widget token. */
  memberId: string | null;
  userId: string | null;
  sessionId: string | null;
  /** Set for a widget token, whose role is `member`. Only operations that declare `widget` accept it. */
  guest?: Guest;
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
   * and never wait on the network: other changes wait until it ends. It may be run again (see `transact`).
   */
  commit: <Result>(
    targetId: string,
    work: (tx: Transaction) => Promise<Result>,
    describe?: Describe<Result>,
  ) => Promise<Result>;
}
