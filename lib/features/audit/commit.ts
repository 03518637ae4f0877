import type { Database, Transaction } from '@/lib/platform/database/client';
import { INSTANCE, transact, type Lock } from '@/lib/platform/database/transact';
import type { Actor, Scope } from '../scope';
import { recordAuditEvent } from './record';

/** What an operation was asked to do. */
interface Request {
  action: string | undefined;
  /** The fields that the operation declares. A caller's other keys never reach the trail. */
  fields: string[];
  input: unknown;
}

const NAMING_FIELDS = ['displayName', 'name'];
/** The trail outlives a contact that is erased, so it knows contacts by their id alone. */
const ABOUT_A_CONTACT = /^(contact|credential)[._]/;
/** An account spans organizations, and a key or a member may have sent invitations. */
const ABOUT_THE_INSTANCE = /^(member|invitation|api_key|certificate_exception)\./;

/** Contacts are set up as often as a company's users sign in, so they do not wait for each other. */
function lockFor(action: string, organizationId: string, targetId: string): Lock {
  if (ABOUT_THE_INSTANCE.test(action)) return [INSTANCE];
  return ABOUT_A_CONTACT.test(action) ? [organizationId, targetId] : [organizationId];
}

const valueOf = (source: unknown, field: string): unknown =>
  typeof source === 'object' && source !== null ? Reflect.get(source, field) : undefined;

function nameIn(source: unknown, fields: string[]): string | undefined {
  const name = fields.map((field) => valueOf(source, field)).find((value) => typeof value === 'string');
  return name?.trim().slice(0, 254) || undefined;
}

/** A deletion, or a change of something else, does not say what its target is called. */
async function lastName(
  tx: Transaction,
  organizationId: string,
  targetId: string,
): Promise<string | undefined> {
  const last = await tx.auditEvent.findFirst({
    where: { organizationId, targetId },
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    select: { targetName: true },
  });
  return last?.targetName ?? undefined;
}

export function committer(db: Database, actor: Actor, { action, fields, input }: Request): Scope['commit'] {
  return (targetId, work, describe) =>
    transact(db, lockFor(action ?? '', actor.organizationId, targetId), async (tx) => {
      const result = await work(tx);
      if (!action) return result;

      const { organizationId = actor.organizationId, ...details } = describe?.(result) ?? {};
      const naming = NAMING_FIELDS.filter((field) => fields.includes(field)).slice(0, 1);
      if (!ABOUT_A_CONTACT.test(action)) {
        details.name ??=
          nameIn(result, NAMING_FIELDS) ??
          nameIn(input, naming) ??
          (await lastName(tx, organizationId, targetId));
      }
      const given = fields.filter((field) => field !== 'id' && valueOf(input, field) !== undefined);
      if (given.length > 0) details.fields = given;
      await recordAuditEvent(tx, { ...actor, organizationId }, action, targetId, details);
      return result;
    });
}
