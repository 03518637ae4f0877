import { setTimeout as sleep } from 'node:timers/promises';
import type { GrantAccess } from '@/lib/calls/types';
import { McpFailure } from '@/lib/mcp/failure';
import { covers } from '@/lib/oauth/discovery';
import { OAuthFailure } from '@/lib/oauth/failure';
import { unionOf } from '@/lib/oauth/scope';
import { refreshDueAt, refreshTokens, type Tokens } from '@/lib/oauth/tokens';
import { wireOf } from '@/lib/oauth/wire';
import type { Grant as GrantRow } from '@/lib/platform/database/generated/client';
import { transact } from '@/lib/platform/database/transact';
import type { Runtime } from '../runtime';
import { forgetRefusedClient, withCurrentSecret } from './clients';
import { revokeQuietly } from './revoke';
import { grantColumns, openGrant, type Held } from './store';

export type GrantDeps = Pick<Runtime, 'db' | 'keyring' | 'http' | 'changes' | 'log' | 'metrics' | 'targets'>;

export interface GrantEvents {
  /** Work that must end before the database closes. */
  onWork: (work: Promise<unknown>) => void;
  /** The server has turned the grant down, so what was discovered about it may be out of date. */
  onRefusal: (toolId: string) => void;
}

const REFRESH_MS = 15_000;
/** Outlasts a refresh, so that it runs out only when its process has died. */
const LEASE_MS = 2 * REFRESH_MS;
const LEASE_POLL_MS = 50;
const SAVE_TRIES = 30;
const SAVE_PAUSE_MS = 500;
/** While the old token still works, a token endpoint that is down is not waited for by every call. */
const RETRY_MS = 10_000;
const REMEMBERED_SECRETS = 8;
const MOST_WANTED_SCOPES = 100;
const DISCONNECTED = 'It was disconnected.';

/** The provider has spent the old refresh token, so a short outage of the database must not lose the new one. */
async function untilSaved<Result>(save: () => Promise<Result>, triesLeft = SAVE_TRIES): Promise<Result> {
  try {
    return await save();
  } catch (error) {
    if (triesLeft === 1) throw error;
    await sleep(SAVE_PAUSE_MS);
    return untilSaved(save, triesLeft - 1);
  }
}

/** One grant in memory. The row is the truth: whoever holds its lease refreshes, and the others take the result. */
export class LiveGrant implements GrantAccess {
  readonly id: string;
  secrets: readonly string[] = [];
  /** Why the holder has to connect again, if so. */
  refusal: string | null = null;
  readonly #deps: GrantDeps;
  readonly #events: GrantEvents;
  readonly #owner: Pick<GrantRow, 'organizationId' | 'toolId' | 'holderId'>;
  #held!: Held;
  #version = -1;
  #dueAt = Infinity;
  #refreshing: Promise<void> | undefined;

  constructor(deps: GrantDeps, events: GrantEvents, row: GrantRow) {
    this.id = row.id;
    this.#deps = deps;
    this.#events = events;
    this.#owner = { organizationId: row.organizationId, toolId: row.toolId, holderId: row.holderId };
    this.adopt(row);
  }

  get origin(): string {
    return this.#held.origin;
  }

  /** False once the tool has moved to another origin, or out of the resource that the token was issued for. */
  isFor(url: URL, vouchedResource: string | null | undefined): boolean {
    const { resource } = this.#held.authority;
    const namesAPath =
      resource !== null && resource !== vouchedResource && URL.parse(resource)?.origin === url.origin;
    return this.origin === url.origin && (!namesAPath || covers(resource, url));
  }

  get lastToken(): string {
    return this.#held.tokens.accessToken;
  }

  /** Takes over what the row says, unless it was read before something newer. */
  adopt(row: GrantRow | null): void {
    if (!row) this.refusal = DISCONNECTED;
    if (!row || row.version < this.#version) return;
    if (row.version === this.#version) this.refusal ??= row.refusal;
    else this.#hold(openGrant(this.#deps.keyring, row), row.version, row.refusal);
  }

  async token(): Promise<string> {
    if (!this.refusal && Date.now() >= this.#dueAt) {
      await this.#refresh().catch((failure: unknown) => {
        const { expiresAt } = this.#held.tokens;
        if (expiresAt === null || Date.now() >= expiresAt) throw failure;
        this.#dueAt = Math.min(Date.now() + RETRY_MS, expiresAt);
      });
    }
    if (!this.refusal) return this.lastToken;
    const message = `The account has to be connected again. ${this.refusal}`;
    throw new McpFailure('unauthorized', message, { mayHaveRun: false, status: 401 });
  }

  async renew(refusedToken: string): Promise<string | null> {
    const isCurrent = refusedToken === this.lastToken;
    if (isCurrent && !this.#held.tokens.refreshToken) return null;
    if (!this.refusal) await (isCurrent ? this.#refresh() : this.#refreshing);
    return this.refusal ? null : this.lastToken;
  }

  async giveUp(refusedToken: string): Promise<void> {
    // A refresh that is under way may be the very reason for the refusal.
    await this.#refreshing?.catch(() => {});
    if (this.refusal || refusedToken !== this.lastToken) return;
    // So may one on another replica, which is why this too takes the lease.
    const refuse = (): Promise<void> => this.#refuse(`${this.origin} no longer accepts its token.`);
    const first = this.#version;
    await this.#guarded(this.#underLease(refuse, () => this.refusal !== null || this.#version > first));
  }

  async wantScope(scope: string | undefined): Promise<void> {
    this.#events.onRefusal(this.#owner.toolId);
    const { organizationId, holderId } = this.#owner;
    const widen = transact(this.#deps.db, [organizationId, holderId], async (tx) => {
      const row = await tx.grant.findUnique({ where: { id: this.id }, select: { wantedScope: true } });
      const wantedScope = unionOf(row?.wantedScope, scope).slice(0, MOST_WANTED_SCOPES).join(' ');
      if (row && wantedScope !== row.wantedScope)
        await tx.grant.update({ where: { id: this.id }, data: { wantedScope } });
    });
    await this.#guarded(widen);
  }

  #hold(held: Held, version: number, refusal: string | null): void {
    const { accessToken, refreshToken } = held.tokens;
    const secrets = [accessToken, refreshToken, ...this.secrets].filter((secret) => secret !== null);
    this.secrets = [...new Set(secrets)].slice(0, REMEMBERED_SECRETS);
    this.refusal = refusal;
    this.#held = held;
    this.#version = version;
    this.#dueAt = refreshDueAt(held.tokens);
  }

  #refresh(): Promise<void> {
    return (this.#refreshing ??= this.#guarded(this.#refreshOrAdopt()).finally(
      () => (this.#refreshing = undefined),
    ));
  }

  #refreshOrAdopt(): Promise<void> {
    const first = this.#version;
    const isSettled = (): boolean =>
      this.refusal !== null || (this.#version > first && Date.now() < this.#dueAt);
    return this.#underLease(() => this.#refreshUnderLease(), isSettled);
  }

  /** Waits for the lease and does the work, unless what another holder did has settled the matter. */
  async #underLease(work: () => Promise<void>, isSettled: () => boolean): Promise<void> {
    const { db } = this.#deps;
    while (!isSettled()) {
      const refreshLeaseUntil = new Date(Date.now() + LEASE_MS);
      const isFree = [{ refreshLeaseUntil: null }, { refreshLeaseUntil: { lt: new Date() } }];
      const { count } = await db.grant.updateMany({
        where: { id: this.id, version: this.#version, refusal: null, OR: isFree },
        data: { refreshLeaseUntil },
      });
      if (count === 1) {
        return work().catch(async (error: unknown) => {
          await db.grant.updateMany({
            where: { id: this.id, refreshLeaseUntil },
            data: { refreshLeaseUntil: null },
          });
          throw error;
        });
      }
      await this.#reread();
      if (!isSettled()) await sleep(LEASE_POLL_MS);
    }
  }

  async #refreshUnderLease(): Promise<void> {
    const { db, keyring, metrics } = this.#deps;
    const http = this.#deps.http.forTool(this.#owner.toolId);
    const version = this.#version;
    const before = this.#held;
    const { refreshToken } = before.tokens;
    if (!refreshToken) return this.#refuse('Its token has run out.', version);
    const authority = await withCurrentSecret(this.#deps, this.#owner, before.authority);

    let tokens: Tokens;
    try {
      tokens = await refreshTokens(wireOf(http, REFRESH_MS), authority, { ...before.tokens, refreshToken });
      metrics.refreshes.inc({ outcome: 'ok' });
    } catch (error) {
      const isRefused = error instanceof OAuthFailure && error.fault === 'refused';
      metrics.refreshes.inc({ outcome: isRefused ? 'refused' : 'failed' });
      if (!isRefused) throw error;
      // A configured client's secret can be put right, and the refresh token then works again.
      if (
        authority.client.source === 'registry' &&
        /^(invalid|unauthorized)_client$/.test(error.errorCode ?? '')
      )
        throw error;
      await forgetRefusedClient(this.#deps, this.#owner.organizationId, authority, error);
      return this.#refuse(error.message, version);
    }

    const held = { ...before, authority, tokens };
    const { count } = await untilSaved(() =>
      db.grant.updateMany({
        where: { id: this.id, version },
        data: {
          ...grantColumns(keyring, this.id, held),
          version: version + 1,
          refusal: null,
          refreshLeaseUntil: null,
        },
      }),
    );
    if (count === 1) {
      this.#hold(held, version + 1, null);
      return this.#announce();
    }
    await this.#reread();
    // Disconnected meanwhile. If it was replaced instead, revoking might end the new grant too.
    const isGone = !(await db.grant.count({ where: this.#owner }));
    if (isGone) void revokeQuietly(this.#deps, [{ ...held, http }]);
  }

  /** Bound to the version, so that a late failure never touches newer tokens. */
  async #refuse(refusal: string, version = this.#version): Promise<void> {
    await this.#deps.db.grant.updateMany({
      where: { id: this.id, version },
      data: { refusal, refreshLeaseUntil: null },
    });
    await this.#reread();
    this.#announce();
    this.#events.onRefusal(this.#owner.toolId);
  }

  #announce(): void {
    const { toolId, holderId } = this.#owner;
    this.#deps.changes.emit('grant', { toolId, holderId });
  }

  async #reread(): Promise<void> {
    this.adopt(await this.#deps.db.grant.findUnique({ where: { id: this.id } }));
  }

  #guarded(work: Promise<void>): Promise<void> {
    this.#events.onWork(work);
    return work.catch((error: unknown) => {
      const isKnown = error instanceof OAuthFailure;
      if (!isKnown) this.#deps.log.error({ err: error, grantId: this.id }, 'A grant could not be updated');
      const why = isKnown ? error.message : "The server's log has the details.";
      const kind = isKnown && error.fault === 'not_allowed' ? 'not_allowed' : 'connect';
      throw new McpFailure(kind, `The access token could not be renewed, but the grant is kept. ${why}`, {
        mayHaveRun: false,
      });
    });
  }
}
