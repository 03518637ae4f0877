import type { Provider } from '@/lib/features/models/schemas';

export const PROVIDERS = ['openai', 'anthropic', 'google', 'openai_compatible'] as const satisfies Provider[];

interface Preset {
  /** These two are only placeholders. */
  model: string;
  baseUrl: string;
  /** On the low side, because a window that is set too large makes replies fail. */
  contextWindow: string;
  supportsImages: boolean;
}

export const PRESETS: Record<Provider, Preset> = {
  openai: {
    model: 'gpt-5.5',
    baseUrl: 'https://api.openai.com/v1',
    contextWindow: '128000',
    supportsImages: true,
  },
  anthropic: {
    model: 'claude-sonnet-5',
    baseUrl: 'https://api.anthropic.com/v1',
    contextWindow: '200000',
    supportsImages: true,
  },
  google: {
    model: 'gemini-flash-latest',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    contextWindow: '1000000',
    supportsImages: true,
  },
  openai_compatible: {
    model: 'qwen3:8b',
    baseUrl: 'http://localhost:11434/v1',
    contextWindow: '32000',
    supportsImages: false,
  },
};
