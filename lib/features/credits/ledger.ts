import type { Transaction } from '@/lib/platform/database/client';
import type { LedgerEntry as LedgerRow } from '@/lib/platform/database/generated/client';
import { newId } from '@/lib/platform/ids';
import { between } from '../moments';
import { pageWindow, type Rows } from '../paging';
import type { Scope } from '../scope';
import type { LedgerEntry, ListLedgerInput } from './schemas';

function present({ organizationId: _organization, createdAt, ...entry }: LedgerRow): LedgerEntry {
  return { ...entry, createdAt: createdAt.toISOString() };
}

export async function addLedgerEntry(
  tx: Transaction,
  { actor, organizationId }: Scope,
  entry: { kind: 'top_up' | 'adjustment'; amount: number; note: string | undefined },
): Promise<LedgerEntry> {
  const data = { ...entry, id: newId('entry'), organizationId, actorName: actor.name };
  return present(await tx.ledgerEntry.create({ data }));
}

export async function listLedger(
  { runtime: { longReads: db }, organizationId }: Scope,
  input: ListLedgerInput,
): Promise<Rows<LedgerEntry>> {
  const where = { organizationId, kind: input.kind, createdAt: between(input) };
  const rows = await db.ledgerEntry.findMany({
    where,
    orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
    ...pageWindow(input),
  });
  return { count: await db.ledgerEntry.count({ where }), results: rows.map(present) };
}
