import { originOf } from '@/components/tools/connection/origin';
import type { CreateModelInput, Model, Provider } from '@/lib/features/models/schemas';
import { PRESETS } from './providers';

export interface ModelValues {
  provider: Provider;
  model: string;
  name: string;
  baseUrl: string;
  /** Empty keeps the stored key. */
  apiKey: string;
  removeKey: boolean;
  contextWindow: string;
  supportsImages: boolean;
}

export function valuesOf(stored: Model | undefined): ModelValues {
  const { provider = 'openai', model = '', name = '', baseUrl } = stored ?? {};
  const { contextWindow, supportsImages } = stored ?? PRESETS[provider];
  return {
    provider,
    model,
    name,
    baseUrl: baseUrl ?? '',
    apiKey: '',
    removeKey: false,
    contextWindow: String(contextWindow),
    supportsImages,
  };
}

function destinationOf({ provider, baseUrl }: Pick<Model, 'provider' | 'baseUrl'>): string | null {
  return baseUrl?.trim() ? originOf(baseUrl) : provider;
}

/** What becomes of the stored key if none is typed. It never follows the model to another origin. */
export function storedKeyFate(
  values: ModelValues,
  stored: Model | undefined,
): 'none' | 'dropped' | 'removed' | 'kept' {
  if (!stored?.apiKeyMasked) return 'none';
  if (destinationOf(values) !== destinationOf(stored)) return 'dropped';
  return values.removeKey ? 'removed' : 'kept';
}

export function inputOf(values: ModelValues, stored: Model | undefined): CreateModelInput {
  const { provider, model, supportsImages } = values;
  return {
    provider,
    model,
    supportsImages,
    name: values.name.trim() || model.trim().slice(0, 100),
    baseUrl: values.baseUrl.trim() || null,
    apiKey: values.apiKey.trim() || (storedKeyFate(values, stored) === 'kept' ? undefined : null),
    contextWindow: Number(values.contextWindow),
  };
}
