import { ORGANIZATION } from '@/lib/calls/identity';
import { judgeListing } from '@/lib/calls/rules/allowlist';
import type { AllowPolicy, ToolCatalog, ToolTarget } from '@/lib/calls/types';
import { publishesOAuthMetadata } from '@/lib/oauth/discovery';
import type { Prisma, Tool as ToolRow } from '@/lib/platform/database/generated/client';
import { transact } from '@/lib/platform/database/transact';
import { isPatchbayError, type PatchbayError } from '@/lib/platform/errors';
import type { Runtime } from '../runtime';
import { allowlistColumns, isEmptySnapshot, listingOf, pinsFor, withAllowlist } from './allowlist';
import type { Checked } from './inspect';
import { pinsColumn } from './store';

type Health = Pick<ToolRow, 'status' | 'lastError' | 'checkedAt'> &
  Partial<Pick<ToolRow, 'serverToolCount' | 'enabledCount' | 'changedCount'>>;

const CHECKS_AT_ONCE = 8;
const PROBE_MS = 5000;

function healthOf(catalog: ToolCatalog): Health {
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

export function healthAfter(checked: Checked, policy: AllowPolicy): Health {
  return checked.status === 'connected'
    ? healthOf(judgeListing(checked.listing, policy))
    : { status: checked.status, lastError: null, checkedAt: new Date() };
}

async function healthAfterFailure(
  runtime: Runtime,
  target: ToolTarget,
  error: PatchbayError,
): Promise<Health> {
  const { id, organizationId, url, authSubject } = target;
  const isRefused = error.data?.cause === 'unauthorized';
  const usesOAuth = async (): Promise<boolean> =>
    (await runtime.targets.get(organizationId, id))?.registry?.authType === 'oauth' ||
    publishesOAuthMetadata(runtime.http.forTool(id), url, PROBE_MS);
  // A server that refuses strangers is working as a contact or member tool should.
  if (isRefused && authSubject !== 'shared')
    return { status: 'needs_authorization', lastError: null, checkedAt: new Date() };
  const needsGrant = error.code === 'AUTHORIZATION_REQUIRED' && (await usesOAuth());
  return {
    status: needsGrant ? 'needs_authorization' : 'unreachable',
    lastError: error.message,
    checkedAt: new Date(),
  };
}

/** Lists afresh as the organization, and stores the tool's health. With a grant, it fills an allowlist that awaited one. */
export async function refreshCatalog(runtime: Runtime, target: ToolTarget): Promise<ToolCatalog> {
  const { id, organizationId } = target;
  // What is learned here holds only for the settings it was learned with, so a save in between wins.
  const before = await runtime.db.tool.findUnique({
    where: { id },
    select: { updatedAt: true, allowsNone: true },
  });
  const current = await runtime.targets.get(organizationId, id);
  const store = async (data: Prisma.ToolUpdateManyMutationInput): Promise<void> => {
    if (!before || current !== target) return;
    const where = { id, updatedAt: before.updatedAt };
    await transact(runtime.db, [organizationId, id], (tx) => tx.tool.updateMany({ where, data }));
  };

  try {
    const catalog = await runtime.calls.catalog(target, ORGANIZATION, { fresh: true });
    const listing = listingOf(catalog);
    const isShared = target.authSubject === 'shared';
    const hasGrant = isShared && (await runtime.grants.find(target, organizationId)) !== null;
    if (hasGrant && target.allowedTools?.size === 0 && !before?.allowsNone) {
      const policy = withAllowlist(target, [], listing);
      const filled = judgeListing(listing, policy);
      await store({
        ...healthOf(filled),
        ...allowlistColumns(policy, listing),
        allowsNone: isEmptySnapshot(policy, listing),
        updatedAt: new Date(),
      });
      runtime.changes.emit('tool', id);
      return filled;
    }
    // A name that was enabled before the server listed it is pinned when it is first seen.
    const pins = pinsFor(target, listing);
    const hasNewPins = pins.size > target.pins.size;
    // Some servers list for anyone, and ask for a token only at a call.
    const hasOwnToken = Object.keys(target.headers).some((name) => name.toLowerCase() === 'authorization');
    const lacksGrant = isShared && !hasGrant && !hasOwnToken && current?.registry?.authType === 'oauth';
    await store({
      ...healthOf(catalog),
      ...(lacksGrant && { status: 'needs_authorization' }),
      ...(hasNewPins && { pinnedDefinitions: pinsColumn(pins) }),
    });
    if (hasNewPins) runtime.changes.emit('tool', id);
    return catalog;
  } catch (error) {
    if (isPatchbayError(error)) await store(await healthAfterFailure(runtime, target, error));
    throw error;
  }
}

/** The same for its effect alone, with the tool's latest settings. A failure shows in the tool's status. */
export async function checkTool(
  runtime: Runtime,
  { id, organizationId }: Pick<ToolTarget, 'id' | 'organizationId'>,
): Promise<void> {
  const target = await runtime.targets.get(organizationId, id);
  if (!target) return;
  await refreshCatalog(runtime, target).catch((error: unknown) => {
    if (!isPatchbayError(error)) throw error;
  });
}

/** Checks every active tool that was last seen before `since`. */
export async function checkTools(runtime: Runtime, since: Date, signal: AbortSignal): Promise<void> {
  const due = await runtime.db.tool.findMany({
    where: { isActive: true, checkedAt: { lt: since } },
    select: { id: true, organizationId: true },
  });
  const queue = due.values();
  const work = async (): Promise<void> => {
    for (const tool of queue) if (!signal.aborted) await checkTool(runtime, tool);
  };
  await Promise.all(Array.from({ length: CHECKS_AT_ONCE }, work));
}
