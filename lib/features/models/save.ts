import { MASK } from '@/lib/calls/rules/headers';
import { changedMeanwhile, fieldError, notFound } from '@/lib/platform/errors';
import type { GuardedHttp } from '@/lib/platform/http/client';
import { NetworkError } from '@/lib/platform/http/network-error';
import { newId } from '@/lib/platform/ids';
import type { Scope } from '../scope';
import { originMoved, parseUrl } from '../urls';
import type { CreateModelInput, Model, Provider, UpdateModelInput } from './schemas';
import { getModel, loadModelAccess, sealSecrets, type ModelAccess, type ModelSecrets } from './store';

type GivenSecrets = Pick<CreateModelInput, 'baseUrl' | 'apiKey'>;

async function checkedBaseUrl(http: GuardedHttp, text: string): Promise<string> {
  const url = parseUrl(text, 'baseUrl');
  await http.resolve(url).catch((error: unknown) => {
    if (!(error instanceof NetworkError)) throw error;
    throw fieldError(
      'baseUrl',
      error.message,
      error.fault === 'not_allowed' ? 'URL_NOT_ALLOWED' : 'CONNECTION_FAILED',
    );
  });
  if (url.search)
    throw fieldError('baseUrl', 'A base URL cannot have a query, because paths are added to its end.');
  // People often paste the whole endpoint from a provider's example.
  return url.href.replace(/\/(chat\/completions|responses|messages)?\/?$/, '');
}

/** Where a key would go: the base URL's origin, or else the provider's own API. */
function destinationOf(provider: Provider, baseUrl: string | null): string {
  return baseUrl ? new URL(baseUrl).origin : provider;
}

async function resolveSecrets(
  http: GuardedHttp,
  provider: Provider,
  given: GivenSecrets,
  stored?: ModelAccess,
): Promise<ModelSecrets> {
  let baseUrl = stored?.baseUrl ?? null;
  if (given.baseUrl !== undefined && given.baseUrl !== baseUrl) {
    baseUrl = given.baseUrl ? await checkedBaseUrl(http, given.baseUrl) : null;
  }
  if (!baseUrl && provider === 'openai_compatible') {
    throw fieldError('baseUrl', "Enter the server's base URL, which usually ends in /v1.");
  }

  const keepsKey = given.apiKey === undefined || (given.apiKey === MASK && Boolean(stored?.apiKey));
  const destination = destinationOf(provider, baseUrl);
  if (keepsKey && stored?.apiKey && destination !== destinationOf(stored.provider, stored.baseUrl)) {
    throw originMoved('apiKey', 'key', destination);
  }
  const apiKey = (keepsKey ? stored?.apiKey : given.apiKey) || null;
  if (apiKey?.includes('•'))
    throw fieldError('apiKey', 'That is the mask and not a key. Enter the whole key.');
  return { baseUrl, apiKey };
}

export async function createModel(
  scope: Scope,
  { baseUrl, apiKey, ...settings }: CreateModelInput,
): Promise<Model> {
  const { runtime, organizationId } = scope;
  const id = newId('model');
  const secrets = await resolveSecrets(runtime.http, settings.provider, { baseUrl, apiKey });
  const supportsImages = settings.supportsImages ?? settings.provider !== 'openai_compatible';
  const data = {
    id,
    organizationId,
    ...settings,
    supportsImages,
    ...sealSecrets(runtime.keyring, id, secrets),
  };
  await scope.commit(id, (tx) => tx.model.create({ data }));
  return getModel(scope, id);
}

export async function updateModel(
  scope: Scope,
  { id, baseUrl, apiKey, ...settings }: UpdateModelInput,
): Promise<Model> {
  const { runtime, organizationId } = scope;
  const { updatedAt } = await getModel(scope, id);
  const stored = await loadModelAccess(runtime, organizationId, id);
  const provider = settings.provider ?? stored.provider;
  const secrets = await resolveSecrets(runtime.http, provider, { baseUrl, apiKey }, stored);
  // The three are written together, so that no mix of concurrent edits can pair a key with another origin.
  const isRerouted = [settings.provider, baseUrl, apiKey].some((value) => value !== undefined);
  const data = { ...settings, ...(isRerouted && { provider, ...sealSecrets(runtime.keyring, id, secrets) }) };
  await scope.commit(id, async (tx) => {
    const { count } = await tx.model.updateMany({ where: { id, ...(isRerouted && { updatedAt }) }, data });
    if (count === 0) throw changedMeanwhile('model');
  });
  return getModel(scope, id);
}

/** Its agents stay, without a model. */
export async function deleteModel({ organizationId, commit }: Scope, id: string): Promise<void> {
  await commit(id, async (tx) => {
    await tx.agent.updateMany({
      where: { organizationId, modelId: id },
      data: { version: { increment: 1 } },
    });
    const { count } = await tx.model.deleteMany({ where: { id, organizationId } });
    if (count === 0) throw notFound('model');
  });
}
