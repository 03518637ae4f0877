import type { Database, Transaction } from '@/lib/platform/database/client';
import type { CreditAccount } from '@/lib/platform/database/generated/client';
import { fieldError, PatchbayError } from '@/lib/platform/errors';
import type { Scope } from '../scope';
import { addLedgerEntry } from './ledger';
import {
  MAX_CREDITS,
  type Credits,
  type ToppedUp,
  type TopUpInput,
  type UpdateCreditsInput,
} from './schemas';

const UNENFORCED: Credits = { enforced: false, balance: 0, readPrice: 1, writePrice: 1 };

export function presentCredits(account: CreditAccount | null): Credits {
  const { enforced, balance, readPrice, writePrice } = account ?? UNENFORCED;
  return { enforced, balance, readPrice, writePrice };
}

export async function getCredits(db: Database, organizationId: string): Promise<Credits> {
  return presentCredits(await db.creditAccount.findUnique({ where: { organizationId } }));
}

/** The operator's scope, turned to an organization that they need not belong to. */
export async function onBehalfOf(scope: Scope, organizationId: string): Promise<Scope> {
  if (!(await scope.runtime.db.organization.findUnique({ where: { id: organizationId } })))
    throw new PatchbayError('NOT_FOUND', 'There is no such organization.');
  return { ...scope, organizationId };
}

/** Reads by writing, so that no charge can change the balance before the transaction ends. */
function lockAccount(tx: Transaction, organizationId: string): Promise<CreditAccount> {
  return tx.creditAccount.upsert({
    where: { organizationId },
    create: { organizationId, ...UNENFORCED },
    update: { balance: { increment: 0 } },
  });
}

export async function updateCredits(
  scope: Scope,
  { note, ...changes }: UpdateCreditsInput,
): Promise<Credits> {
  const { organizationId } = scope;
  const account = await scope.commit(
    organizationId,
    async (tx) => {
      const { balance } = await lockAccount(tx, organizationId);
      const amount = (changes.balance ?? balance) - balance;
      if (amount !== 0) await addLedgerEntry(tx, scope, { kind: 'adjustment', amount, note });
      return tx.creditAccount.update({ where: { organizationId }, data: changes });
    },
    () => ({ organizationId, ...changes }),
  );
  scope.runtime.changes.emit('credits', organizationId);
  return presentCredits(account);
}

export async function topUp(scope: Scope, { amount, note }: TopUpInput): Promise<ToppedUp> {
  const { organizationId } = scope;
  const toppedUp = await scope.commit(
    organizationId,
    async (tx) => {
      const balance = (await lockAccount(tx, organizationId)).balance + amount;
      if (balance > MAX_CREDITS) {
        const [most, room] = [MAX_CREDITS, MAX_CREDITS - balance + amount].map((n) => n.toLocaleString('en'));
        throw fieldError(
          'amount',
          `A balance holds at most ${most} credits. There is room for ${room} more.`,
        );
      }
      await tx.creditAccount.update({ where: { organizationId }, data: { balance } });
      return { ...(await addLedgerEntry(tx, scope, { kind: 'top_up', amount, note })), balance };
    },
    ({ balance }) => ({ organizationId, amount, balance }),
  );
  scope.runtime.changes.emit('credits', organizationId);
  return toppedUp;
}
