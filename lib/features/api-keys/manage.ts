import { randomBytes } from 'node:crypto';
import type { ApiKey as ApiKeyRow } from '@/lib/platform/database/generated/client';
import { fieldError, notFound, PatchbayError } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { requireAuthority } from '../members/access';
import { roleCovers } from '../members/roles';
import { pageWindow, type Rows } from '../paging';
import type { Scope } from '../scope';
import { namesIn } from '../tools/store';
import { storedFormOf } from './key-holders';
import type { ApiKey, CreateApiKeyInput, CreatedApiKey, ListApiKeysInput } from './schemas';

type Agents = ApiKey['agents'];

/** An agent that was deleted is no longer among a key's. */
function present(row: ApiKeyRow, known: Agents): ApiKey {
  const { id, name, role, hint, lastUsedAt, createdAt } = row;
  const named = namesIn(row.agentIds);
  const agents = known.filter((agent) => named?.includes(agent.id));
  return {
    id,
    name,
    role: named ? 'gateway' : role,
    agentIds: named && agents.map((agent) => agent.id),
    agents,
    mayActForContacts: named ? row.mayActForContacts : roleCovers(role, 'admin'),
    hint,
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
    createdAt: createdAt.toISOString(),
  };
}

async function agentsAmong({ runtime, organizationId }: Scope, ids: string[]): Promise<Agents> {
  if (ids.length === 0) return [];
  return runtime.db.agent.findMany({
    where: { organizationId, id: { in: [...new Set(ids)] } },
    select: { id: true, name: true, slug: true },
    orderBy: [{ name: 'asc' }, { id: 'asc' }],
  });
}

/** Not every database can search inside a JSON column. */
async function keysOfAgent({ runtime, organizationId }: Scope, agentId: string): Promise<string[]> {
  const keys = await runtime.db.apiKey.findMany({
    where: { organizationId, role: 'member' },
    select: { id: true, agentIds: true },
  });
  return keys.filter(({ agentIds }) => namesIn(agentIds)?.includes(agentId)).map(({ id }) => id);
}

export async function listApiKeys(scope: Scope, input: ListApiKeysInput): Promise<Rows<ApiKey>> {
  const {
    runtime: { db },
    organizationId,
  } = scope;
  const where = {
    organizationId,
    ...(input.agentId && { id: { in: await keysOfAgent(scope, input.agentId) } }),
  };
  const rows = await db.apiKey.findMany({ where, orderBy: { id: 'desc' }, ...pageWindow(input) });
  const agents = await agentsAmong(
    scope,
    rows.flatMap((row) => namesIn(row.agentIds) ?? []),
  );
  return { count: await db.apiKey.count({ where }), results: rows.map((row) => present(row, agents)) };
}

/** Limits that would not hold are refused, so that nobody takes a wide key for a narrow one. */
async function agentsToGrant(
  scope: Scope,
  { role, agentIds = [], mayActForContacts }: CreateApiKeyInput,
): Promise<Agents> {
  if (role !== 'gateway') {
    if (agentIds.length > 0)
      throw fieldError('agentIds', 'Only a key of the role gateway is limited to agents.');
    if (mayActForContacts !== undefined && mayActForContacts !== roleCovers(role, 'admin')) {
      throw fieldError(
        'mayActForContacts',
        'Only a key of the role gateway has this choice. Of the others, admin and owner may act for contacts.',
      );
    }
    return [];
  }
  if (agentIds.length === 0) throw fieldError('agentIds', 'Choose at least one agent.');
  const agents = await agentsAmong(scope, agentIds);
  const unknown = agentIds.find((id) => !agents.some((agent) => agent.id === id));
  if (unknown) throw fieldError('agentIds', `There is no agent ${unknown} in this organization.`);
  return agents;
}

export async function createApiKey(scope: Scope, input: CreateApiKeyInput): Promise<CreatedApiKey> {
  const { actor, organizationId, commit } = scope;
  // The lowest role, should anything ever overlook that it is a gateway key.
  const role = input.role === 'gateway' ? 'member' : input.role;
  if (!roleCovers(actor.role, role)) {
    throw fieldError('role', `A key cannot have a higher role than yours (${actor.role}).`, 'FORBIDDEN');
  }
  const agents = await agentsToGrant(scope, input);
  const limits = input.role === 'gateway' && {
    agentIds: agents.map((agent) => agent.id),
    mayActForContacts: input.mayActForContacts ?? false,
  };
  const id = newId('key');
  const key = `pb_${randomBytes(24).toString('hex')}`;
  const row = await commit(
    id,
    async (tx) => {
      await requireAuthority(tx, actor, role);
      return tx.apiKey.create({
        data: { id, organizationId, name: input.name, role, ...limits, ...storedFormOf(key) },
      });
    },
    () => ({ role: input.role, ...limits }),
  );
  return { ...present(row, agents), key };
}

export async function deleteApiKey(
  { runtime, actor, organizationId, commit }: Scope,
  id: string,
): Promise<void> {
  await commit(id, async (tx) => {
    const key = await tx.apiKey.findFirst({ where: { id, organizationId } });
    if (!key) throw notFound('API key');
    if (!roleCovers(actor.role, key.role))
      throw new PatchbayError('FORBIDDEN', `Deleting this key takes the role ${key.role}.`);
    await tx.invitation.deleteMany({ where: { invitedById: id } });
    return tx.apiKey.delete({ where: { id } });
  });
  runtime.changes.emit('apiKey', id);
}
