import type { Category, CreditAccount } from './generated/client';

export interface Funds {
  /** Null where credits are not enforced. */
  prices: Record<Category, number> | null;
  /** The balance, less what other replicas hold. */
  available: number;
}

/** An organization's balance, of which each process holds the part that it may spend. */
export interface CreditPool {
  /** Whether other processes draw on it. A hold then lapses unless it is taken again. */
  isShared: boolean;
  /**
   * Gets a connection, waits for `onConnected`, and replaces this process's hold with what `decide` answers. The
   * funds cannot change meanwhile.
   */
  hold: <Decision extends { held: number }>(
    organizationId: string,
    onConnected: () => Promise<void>,
    decide: (funds: Funds) => Decision,
  ) => Promise<Decision>;
}

export function fundsOf(account: CreditAccount | null | undefined, heldByOthers: number): Funds {
  if (!account?.enforced) return { prices: null, available: 0 };
  return {
    prices: { read: account.readPrice, write: account.writePrice },
    available: Math.max(account.balance - heldByOthers, 0),
  };
}
