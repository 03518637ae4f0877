import type { ToolCatalog, ToolTarget } from '@/lib/calls/types';
import { publishesOAuthMetadata } from '@/lib/mcp/oauth-probe';
import type { Tool as ToolRow } from '@/lib/platform/database/generated/client';
import { isPatchbayError } from '@/lib/platform/errors';
import type { Runtime } from '../runtime';
import { listingOf, pinsFor } from './allowlist';
import { pinsColumn } from './store';

type Health = Pick<ToolRow, 'status' | 'lastError' | 'checkedAt'> &
  Partial<Pick<ToolRow, 'serverToolCount' | 'enabledCount' | 'changedCount'>>;

export function healthOf(catalog: ToolCatalog): Health {
  const entries = [...catalog.entries.values()];
  return {
    status: 'connected',
    lastError: null,
    checkedAt: new Date(),
    serverToolCount: entries.length + catalog.malformed.length,
    enabledCount: entries.filter(({ enabled, withheld }) => enabled && !withheld).length,
    changedCount: entries.filter(({ changed }) => changed).length,
  };
}

export function failedHealth(status: 'unreachable' | 'needs_authorization', lastError: string): Health {
  return { status, lastError, checkedAt: new Date() };
}

/** Lists afresh, and stores what that showed of the tool's health. */
export async function refreshCatalog(runtime: Runtime, target: ToolTarget): Promise<ToolCatalog> {
  const { id, organizationId } = target;
  const store = (
    data: Health & { pinnedDefinitions?: ReturnType<typeof pinsColumn> },
    updatedAt: Date,
  ): Promise<unknown> => runtime.db.tool.updateMany({ where: { id, updatedAt }, data });
  // What is learned here holds only for the settings it was learned with, so a save in between wins.
  const before = await runtime.db.tool.findUnique({ where: { id }, select: { updatedAt: true } });
  const updatedAt =
    before && (await runtime.targets.get(organizationId, id)) === target ? before.updatedAt : new Date(0);

  try {
    const catalog = await runtime.calls.catalog(target, { fresh: true });
    // A name that was enabled before the server listed it is pinned when it is first seen.
    const pins = pinsFor(target, listingOf(catalog));
    const hasNewPins = pins.size > target.pins.size;
    await store(
      { ...healthOf(catalog), ...(hasNewPins && { pinnedDefinitions: pinsColumn(pins) }) },
      updatedAt,
    );
    if (hasNewPins) runtime.changes.emit('tool', id);
    return catalog;
  } catch (error) {
    if (!isPatchbayError(error)) throw error;
    const wantsOAuth =
      error.code === 'AUTHORIZATION_REQUIRED' &&
      (await publishesOAuthMetadata(runtime.http, target.url, 5000));
    await store(failedHealth(wantsOAuth ? 'needs_authorization' : 'unreachable', error.message), updatedAt);
    throw error;
  }
}

const CHECKS_AT_ONCE = 8;

/** Checks every active tool that was last seen before `since`. */
export async function checkTools(runtime: Runtime, since: Date, signal: AbortSignal): Promise<void> {
  const due = await runtime.db.tool.findMany({
    where: { isActive: true, checkedAt: { lt: since } },
    select: { id: true, organizationId: true },
  });
  const queue = due.values();
  const work = async (): Promise<void> => {
    for (const { id, organizationId } of queue) {
      if (signal.aborted) return;
      const target = await runtime.targets.get(organizationId, id);
      if (!target?.isActive) continue;
      await refreshCatalog(runtime, target).catch((error: unknown) => {
        if (!isPatchbayError(error)) throw error;
      });
    }
  };
  await Promise.all(Array.from({ length: CHECKS_AT_ONCE }, work));
}
