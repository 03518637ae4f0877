import { expect, it } from 'vitest';
import type { Model } from '@/lib/features/models/schemas';
import { inputOf, valuesOf, type ModelValues } from './model-values';

const stored = {
  name: 'Local',
  provider: 'openai_compatible',
  model: 'small',
  baseUrl: 'https://models.example/v1',
  apiKeyMasked: '••••',
  contextWindow: 8000,
  supportsImages: false,
} as Model;

it.each<[Partial<ModelValues>, string | null | undefined]>([
  [{ name: 'Renamed' }, undefined],
  [{ baseUrl: ' MODELS.example/v2 ' }, undefined],
  [{ provider: 'openai' }, undefined],
  [{ baseUrl: 'https://other.example/v1' }, null],
  [{ provider: 'openai', baseUrl: '' }, null],
  [{ removeKey: true }, null],
  [{ baseUrl: 'https://other.example/v1', apiKey: ' new\n' }, 'new'],
])('after %j sends the key %j', (edits, apiKey) => {
  expect(inputOf({ ...valuesOf(stored), ...edits }, stored).apiKey).toBe(apiKey);
});

it('names a model after its id unless told otherwise', () => {
  expect(inputOf({ ...valuesOf(undefined), model: ' small ' }, undefined).name).toBe('small');
});
