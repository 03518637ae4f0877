import { isDeepStrictEqual } from 'node:util';
import { ORGANIZATION } from '@/lib/calls/identity';
import { fieldError, isPatchbayError } from '@/lib/platform/errors';
import { prepareRevocation } from '../grants/revoke';
import type { Scope } from '../scope';
import { allowlistColumns, listingOf, withAllowlist } from './allowlist';
import { checkTool, healthAfter } from './health';
import { checkBeforeSaving, connectionOf, listingIn, type Checked } from './inspect';
import { getTool } from './read';
import type { Tool, UpdateToolInput } from './schemas';
import { plainColumns, sealEndpoint } from './store';
import type { Target } from './targets';

type Names = string[] | null | undefined;

export async function updateTool(scope: Scope, input: UpdateToolInput): Promise<Tool> {
  const { runtime, organizationId } = scope;
  const { id } = input;
  const stored = await runtime.targets.require(organizationId, id);
  const before = await getTool(scope, id);
  const connection = await connectionOf(scope, input, stored);
  const isMoved = connection.url.origin !== stored.url.origin;
  const isSubjectChanged = connection.authSubject !== stored.authSubject;
  const isReconnected =
    isSubjectChanged ||
    connection.url.href !== stored.url.href ||
    !isDeepStrictEqual(connection.headers, stored.headers);

  let checked = isReconnected ? await checkBeforeSaving(connection) : undefined;
  const given = allowlistToStore(
    input.mcpAllowedTools,
    before,
    listingIn(checked) !== undefined && !isSubjectChanged,
  );
  if (!checked && given !== undefined) checked = await listForAllowlist(scope, stored, before, given);
  const policy = given === undefined ? stored : withAllowlist(stored, given, listingIn(checked));
  // An empty allowlist means "none" for a shared tool and "all" for the others. No edit but a new allowlist may flip that.
  const wasNone = !before.allowsAll && before.mcpAllowedTools?.length === 0;
  const isEmptySnapshot = policy.allowedTools?.size === 0 && Boolean(listingIn(checked)?.definitions.length);
  const allowsNone = given === undefined ? (isSubjectChanged ? wasNone : undefined) : isEmptySnapshot;

  const data = {
    ...plainColumns(input),
    ...(isReconnected && sealEndpoint(runtime.keyring, id, connection)),
    ...(given !== undefined && {
      ...allowlistColumns(policy, listingIn(checked)),
      enabledCount: policy.allowedTools?.size,
    }),
    allowsNone,
    ...(checked && healthAfter(checked, policy)),
    updatedAt: new Date(),
  };
  const revoke = isMoved ? await prepareRevocation(runtime, { toolId: id }) : undefined;
  await scope.commit(id, async (tx) => {
    await tx.tool.update({ where: { id }, data, select: { id: true } });
    if (!isMoved) return;
    const where = { toolId: id };
    await Promise.all([
      tx.credential.deleteMany({ where }),
      tx.grant.deleteMany({ where }),
      tx.authorizationFlow.deleteMany({ where }),
    ]);
  });
  runtime.changes.emit('tool', id);
  if (isReconnected || input.isActive === false || input.sessionMode === 'per_call')
    runtime.upstreams.disconnect(id);
  await revoke?.();

  // The check carries no token, so it cannot tell whether the organization's grant still works.
  const target = await runtime.targets.require(organizationId, id);
  if (
    isReconnected &&
    target.authSubject === 'shared' &&
    (await runtime.grants.find(target, organizationId))
  ) {
    await checkTool(runtime, target);
  }
  return getTool(scope, id);
}

/** Undefined when nothing would change, so that sending a whole tool back needs no connection. */
function allowlistToStore(given: Names, before: Tool, hasListing: boolean): Names {
  const isEmpty = before.mcpAllowedTools?.length === 0;
  // A shared tool that was saved while it awaited authorization fills its allowlist when it first connects.
  if (given === undefined)
    return hasListing && isEmpty && before.authSubject === 'shared' && before.serverToolCount === 0
      ? []
      : undefined;
  if (given?.length === 0)
    return isEmpty && before.status === 'needs_authorization' && !hasListing ? undefined : given;
  return isDeepStrictEqual(given && new Set(given), before.mcpAllowedTools && new Set(before.mcpAllowedTools))
    ? undefined
    : given;
}

/** Enabling needs the definitions to pin. Disabling must work even while the server is down. */
async function listForAllowlist(
  { runtime }: Scope,
  stored: Target,
  before: Tool,
  given: string[] | null,
): Promise<Checked | undefined> {
  const usesOAuth = stored.registry?.authType === 'oauth' || before.grantCount > 0;
  if (given?.length === 0 && usesOAuth) return undefined;
  try {
    return {
      status: 'connected',
      listing: listingOf(await runtime.calls.catalog(stored, ORGANIZATION, { fresh: true })),
    };
  } catch (error) {
    if (!isPatchbayError(error)) throw error;
    if (before.status === 'needs_authorization') return undefined;
    if (given?.length && given.every((name) => stored.allowedTools?.has(name))) return undefined;
    const message = `Enabling server tools needs the server's catalog, which could not be read. ${error.message}`;
    throw fieldError('mcpAllowedTools', message, 'CONNECTION_FAILED');
  }
}
