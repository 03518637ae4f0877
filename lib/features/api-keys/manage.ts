import { randomBytes } from 'node:crypto';
import type { ApiKey as ApiKeyRow } from '@/lib/platform/database/generated/client';
import { fieldError, notFound, PatchbayError } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import { roleCovers } from '../members/roles';
import { pageWindow, type Rows } from '../paging';
import type { PageInput } from '../schemas';
import type { Scope } from '../scope';
import { storedFormOf } from './key-holders';
import type { ApiKey, CreateApiKeyInput, CreatedApiKey } from './schemas';

function present({ id, name, role, hint, lastUsedAt, createdAt }: ApiKeyRow): ApiKey {
  return {
    id,
    name,
    role,
    hint,
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
    createdAt: createdAt.toISOString(),
  };
}

export async function listApiKeys(
  { runtime: { db }, organizationId }: Scope,
  input: PageInput,
): Promise<Rows<ApiKey>> {
  const where = { organizationId };
  const rows = await db.apiKey.findMany({ where, orderBy: { id: 'desc' }, ...pageWindow(input) });
  return { count: await db.apiKey.count({ where }), results: rows.map(present) };
}

export async function createApiKey(
  { actor, organizationId, commit }: Scope,
  input: CreateApiKeyInput,
): Promise<CreatedApiKey> {
  if (!roleCovers(actor.role, input.role)) {
    throw fieldError('role', `A key cannot have a higher role than yours (${actor.role}).`, 'FORBIDDEN');
  }
  const id = newId('key');
  const key = `pb_${randomBytes(24).toString('hex')}`;
  const row = await commit(
    id,
    (tx) => tx.apiKey.create({ data: { id, organizationId, ...input, ...storedFormOf(key) } }),
    ({ role }) => ({ role }),
  );
  return { ...present(row), key };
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
