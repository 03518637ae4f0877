import type { Changes } from '@/lib/platform/changes';
import type { Database } from '@/lib/platform/database/client';
import type { Category } from '@/lib/platform/database/generated/client';
import type { Balance } from '@/lib/platform/database/log-writer';
import { PatchbayError } from '@/lib/platform/errors';

interface Account {
  /** Unset once the account has changed, until it is read again. */
  loaded: Promise<void> | undefined;
  /** Null where credits are not enforced. */
  prices: Record<Category, number> | null;
  balance: number;
  /** Set aside for calls that are running. */
  reserved: number;
  settlements: number;
}

export interface Reservation {
  price: number;
  /** Once the call is recorded. Releasing twice is releasing once. */
  release: () => void;
}

/** Sets a call's price aside before it is sent. The charge itself is committed with the call's execution. */
export class Meter {
  readonly #db: Database;
  readonly #accounts = new Map<string, Account>();

  constructor(db: Database, changes: Changes) {
    this.#db = db;
    changes.on('credits', (organizationId) => (this.#account(organizationId).loaded = undefined));
  }

  async reserve(organizationId: string, category: Category): Promise<Reservation> {
    const account = this.#account(organizationId);
    await (account.loaded ??= this.#load(organizationId, account));
    const price = account.prices?.[category] ?? 0;
    const available = Math.max(account.balance - account.reserved, 0);
    if (price > available) {
      const message = `There are not enough credits: a ${category} costs ${price}, with ${available} left. The operator can top them up.`;
      throw new PatchbayError('INSUFFICIENT_CREDITS', message);
    }
    account.reserved += price;
    let held = price;
    const release = (): void => {
      account.reserved -= held;
      held = 0;
    };
    return { price, release };
  }

  settle({ organizationId, balance }: Balance): void {
    const account = this.#account(organizationId);
    account.balance = balance;
    account.settlements++;
  }

  #account(organizationId: string): Account {
    let account = this.#accounts.get(organizationId);
    if (!account) {
      account = { loaded: undefined, prices: null, balance: 0, reserved: 0, settlements: 0 };
      this.#accounts.set(organizationId, account);
    }
    return account;
  }

  async #load(organizationId: string, account: Account): Promise<void> {
    const { settlements } = account;
    try {
      const row = await this.#db.creditAccount.findUnique({ where: { organizationId } });
      account.prices = row?.enforced ? { read: row.readPrice, write: row.writePrice } : null;
      // A charge that was committed meanwhile has reported a balance at least as new.
      if (account.settlements === settlements) account.balance = row?.balance ?? 0;
    } catch (error) {
      account.loaded = undefined;
      throw error;
    }
  }
}
