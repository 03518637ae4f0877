import { rankContacts, sumsBy } from '@/lib/platform/database/usage-ranking';
import { pageWindow, type Rows } from '../paging';
import type { Scope } from '../scope';
import type { Amounts, ListContactSharesInput, ListSharesInput, Share } from './schemas';
import { amountsOf, rangeOf } from './totals';

type Kind = 'tool' | 'agent';
type Names = Map<string, string>;

async function currentNames({ runtime: { db }, organizationId }: Scope, kind: Kind): Promise<Names> {
  const where = { organizationId };
  if (kind === 'agent') {
    const agents = await db.agent.findMany({ where, select: { id: true, name: true } });
    return new Map(agents.map(({ id, name }) => [id, name]));
  }
  const tools = await db.tool.findMany({ where, select: { id: true, displayName: true } });
  return new Map(tools.map(({ id, displayName }) => [id, displayName]));
}

/** Totals outlive what they count, and only the audit trail still knows what that was called. */
async function lastNames({ runtime, organizationId }: Scope, kind: Kind, ids: string[]): Promise<Names> {
  if (ids.length === 0) return new Map();
  const events = await runtime.longReads.auditEvent.findMany({
    where: { organizationId, action: `${kind}.deleted`, targetId: { in: ids } },
  });
  return new Map(
    events.flatMap(({ targetId, details }) => {
      const name = (details as { name?: string } | null)?.name;
      return name ? [[targetId, name]] : [];
    }),
  );
}

/** An organization has few tools and agents, so they are ranked here. */
export async function listShares(scope: Scope, kind: Kind, input: ListSharesInput): Promise<Rows<Share>> {
  const { runtime, organizationId } = scope;
  const groups = await sumsBy(runtime.longReads, kind, { ...input, ...rangeOf(input), organizationId });
  const direction = input.order === 'asc' ? 1 : -1;
  const { skip, take } = pageWindow(input);
  const page = groups
    .map((group): Amounts & { id: string } => ({ id: group.id, ...amountsOf(group) }))
    .toSorted((a, b) => direction * (a[input.sort] - b[input.sort]) || (a.id < b.id ? -1 : 1))
    .slice(skip, skip + take);

  const names = await currentNames(scope, kind);
  const gone = page.map(({ id }) => id).filter((id) => id !== '' && !names.has(id));
  const formerNames = await lastNames(scope, kind, gone);
  const results = page.map(({ id, ...amounts }) => ({
    id: id || null,
    name: names.get(id) ?? formerNames.get(id) ?? null,
    deleted: gone.includes(id),
    ...amounts,
  }));
  return { count: groups.length, results };
}

export async function listContactShares(
  { runtime, organizationId }: Scope,
  input: ListContactSharesInput,
): Promise<Rows<Share>> {
  const { contactId, sort, order } = input;
  const ranking = { organizationId, contactId, sort, order, ...rangeOf(input), ...pageWindow(input) };
  const { count, rows } = await rankContacts(runtime.longReads, ranking);
  const contacts = await runtime.db.contact.findMany({
    where: { organizationId, id: { in: rows.map(({ id }) => id) } },
    select: { id: true, name: true },
  });
  const names = new Map(contacts.map(({ id, name }) => [id, name]));
  const results = rows.map(({ id, ...sums }) => ({
    id,
    name: names.get(id) ?? null,
    deleted: !names.has(id),
    ...amountsOf(sums),
  }));
  return { count, results };
}
