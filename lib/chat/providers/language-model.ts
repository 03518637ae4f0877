import type { LanguageModel } from 'ai';
import type { Provider } from '@/lib/features/models/schemas';
import type { ModelAccess } from '@/lib/features/models/store';
import type { Fetch } from '@/lib/platform/http/client';
import { exactArguments, withExactCalls } from './exact-integers';

type ProviderModel = Extract<LanguageModel, { specificationVersion: 'v3' }>;

// The packages are imported on first use, which keeps them out of the server's start. Each is always
// given a key and an address, because it would otherwise look for them in the environment.
const FACTORIES: Record<Provider, (access: ModelAccess, send: Fetch) => Promise<ProviderModel>> = {
  async openai({ model, apiKey, baseUrl }, send) {
    const { createOpenAI } = await import('@ai-sdk/openai');
    const baseURL = baseUrl ?? 'https://api.openai.com/v1';
    return createOpenAI({ apiKey: apiKey ?? '', baseURL, fetch: send }).responses(model);
  },
  async anthropic({ model, apiKey, baseUrl }, send) {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    const baseURL = baseUrl ?? 'https://api.anthropic.com/v1';
    return createAnthropic({ apiKey: apiKey ?? '', baseURL, fetch: send })(model);
  },
  async google({ model, apiKey, baseUrl }, send) {
    const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
    const baseURL = baseUrl ?? 'https://generativelanguage.googleapis.com/v1beta';
    return createGoogleGenerativeAI({ apiKey: apiKey ?? '', baseURL, fetch: send })(model);
  },
  async openai_compatible({ model, apiKey, baseUrl }, send) {
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    const settings = { name: 'compatible', apiKey: apiKey ?? undefined, baseURL: baseUrl ?? '', fetch: send };
    return createOpenAICompatible(settings)(model);
  },
};

export async function languageModel(access: ModelAccess, send: Fetch): Promise<ProviderModel> {
  const { wrapLanguageModel } = await import('ai');
  // The SDK would print warnings to the console, between the JSON log lines. They are logged per step.
  globalThis.AI_SDK_LOG_WARNINGS = false;
  const model = await FACTORIES[access.provider](access, withExactCalls(send));
  return wrapLanguageModel({ model, middleware: exactArguments });
}

/** Loads the SDK and the providers ahead of the first reply. */
export async function preloadModels(): Promise<void> {
  await import('ai');
  await import('@ai-sdk/openai');
  await import('@ai-sdk/anthropic');
  await import('@ai-sdk/google');
  await import('@ai-sdk/openai-compatible');
}
