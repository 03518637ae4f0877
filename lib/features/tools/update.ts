import { isDeepStrictEqual } from 'node:util';
import type { Transaction } from '@/lib/platform/database/client';
import { changedMeanwhile, notFound } from '@/lib/platform/errors';
import { prepareRevocation } from '../grants/revoke';
import type { Scope } from '../scope';
import { editAllowlist } from './allowlist-edit';
import { checkTool, healthAfter } from './health';
import { checkBeforeSaving, connectionOf } from './inspect';
import { getTool } from './read';
import type { Tool, UpdateToolInput } from './schemas';
import { plainColumns, sealEndpoint } from './store';

/** What the checks of an update rest on. They wait on the network, so another update may come between. */
const BASIS = { sealedUrl: true, authSubject: true, allowedTools: true, allowsNone: true } as const;

export async function updateTool(scope: Scope, input: UpdateToolInput): Promise<Tool> {
  const { runtime, organizationId } = scope;
  const { id } = input;
  const where = { id, organizationId };
  const row = await runtime.db.tool.findFirst({ where, select: { ...BASIS, status: true } });
  if (!row) throw notFound('tool');
  const { status: _status, ...basis } = row;
  const stored = await runtime.targets.require(organizationId, id);
  const connection = await connectionOf(scope, input, stored);
  const isMoved = connection.url.origin !== stored.url.origin;
  const isReconnected =
    connection.authSubject !== stored.authSubject ||
    connection.url.href !== stored.url.href ||
    !isDeepStrictEqual(connection.headers, stored.headers);

  const { policy, checked, columns } = await editAllowlist({
    runtime,
    stored,
    input,
    row,
    checked: isReconnected ? await checkBeforeSaving(connection) : undefined,
  });
  const data = {
    ...plainColumns(input),
    ...(isReconnected && sealEndpoint(runtime.keyring, id, connection)),
    ...columns,
    ...(checked && healthAfter(checked, policy)),
    updatedAt: new Date(),
  };
  const restsOnBasis = isReconnected || input.authSubject !== undefined || Object.keys(columns).length > 0;
  const revoke = isMoved ? await prepareRevocation(runtime, { toolId: id }) : undefined;
  await scope.commit(id, async (tx) => {
    if (restsOnBasis && !isDeepStrictEqual(await tx.tool.findFirst({ where, select: BASIS }), basis))
      throw changedMeanwhile('tool');
    await tx.tool.update({ where, data, select: { id: true } });
    if (isMoved) await dropWhatPeopleGave(tx, id);
  });
  runtime.changes.emit('tool', id);
  if (isReconnected || input.isActive === false || input.sessionMode === 'per_call')
    runtime.changes.emit('toolSessions', id);
  await revoke?.();

  // The check carries no token, so it cannot tell whether the organization's grant still works.
  const target = await runtime.targets.require(organizationId, id);
  const isAuthorized = target.authSubject === 'shared' && (await runtime.grants.find(target, organizationId));
  if (isReconnected && isAuthorized) await checkTool(runtime, target);
  return getTool(scope, id);
}

async function dropWhatPeopleGave(tx: Transaction, toolId: string): Promise<void> {
  const where = { toolId };
  await tx.credential.deleteMany({ where });
  await tx.grant.deleteMany({ where });
  await tx.authorizationFlow.deleteMany({ where });
}
