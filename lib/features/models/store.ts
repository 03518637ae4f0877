import { MASK } from '@/lib/calls/rules/headers';
import type { Model as ModelRow, Prisma } from '@/lib/platform/database/generated/client';
import { notFound } from '@/lib/platform/errors';
import type { Keyring } from '@/lib/platform/keyring';
import { matching, pageWindow, type Rows } from '../paging';
import type { Runtime } from '../runtime';
import type { Scope } from '../scope';
import { urlFor } from '../urls';
import type { ListModelsInput, Model } from './schemas';

/** A model with its secrets opened. It never leaves the server. */
export type ModelAccess = Pick<
  ModelRow,
  'id' | 'name' | 'provider' | 'model' | 'contextWindow' | 'supportsImages'
> &
  ModelSecrets;

export interface ModelSecrets {
  baseUrl: string | null;
  apiKey: string | null;
}

type SealedSecrets = Pick<ModelRow, 'sealedBaseUrl' | 'sealedApiKey'>;

const include = { agents: { select: { id: true, name: true } } } satisfies Prisma.ModelInclude;

export function sealSecrets(
  keyring: Keyring,
  rowId: string,
  { baseUrl, apiKey }: ModelSecrets,
): SealedSecrets {
  return {
    sealedBaseUrl: baseUrl && keyring.seal(baseUrl, { rowId, column: 'sealedBaseUrl' }),
    sealedApiKey: apiKey && keyring.seal(apiKey, { rowId, column: 'sealedApiKey' }),
  };
}

function accessOf(keyring: Keyring, row: ModelRow): ModelAccess {
  const { id, name, provider, model, contextWindow, supportsImages } = row;
  const open = (column: keyof SealedSecrets): string | null =>
    row[column] && keyring.open(row[column], { rowId: id, column });
  return {
    id,
    name,
    provider,
    model,
    contextWindow,
    supportsImages,
    baseUrl: open('sealedBaseUrl'),
    apiKey: open('sealedApiKey'),
  };
}

function present({ runtime, actor }: Scope, row: Prisma.ModelGetPayload<{ include: typeof include }>): Model {
  const { apiKey, baseUrl, ...settings } = accessOf(runtime.keyring, row);
  return {
    ...settings,
    baseUrl: baseUrl && urlFor(actor, new URL(baseUrl)).replace(/\/$/, ''),
    apiKeyMasked: apiKey && MASK,
    agents: row.agents,
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  };
}

async function findModel(
  { db }: Runtime,
  organizationId: string,
  id: string,
): Promise<Parameters<typeof present>[1]> {
  const row = await db.model.findFirst({ where: { id, organizationId }, include });
  if (!row) throw notFound('model');
  return row;
}

export async function loadModelAccess(
  runtime: Runtime,
  organizationId: string,
  id: string,
): Promise<ModelAccess> {
  return accessOf(runtime.keyring, await findModel(runtime, organizationId, id));
}

export async function getModel(scope: Scope, id: string): Promise<Model> {
  return present(scope, await findModel(scope.runtime, scope.organizationId, id));
}

export async function listModels(scope: Scope, input: ListModelsInput): Promise<Rows<Model>> {
  const { db } = scope.runtime;
  const where = {
    organizationId: scope.organizationId,
    provider: input.provider,
    ...matching(input.search, 'name', 'model'),
  };
  const orderBy = [{ [input.sort]: input.order }, { id: input.order }];
  const rows = await db.model.findMany({ where, orderBy, include, ...pageWindow(input) });
  return { count: await db.model.count({ where }), results: rows.map((row) => present(scope, row)) };
}
