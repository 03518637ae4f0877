import type { ModelAccess } from '@/lib/features/models/store';
import { messageOf, PatchbayError } from '@/lib/platform/errors';
import { findNetworkError } from '@/lib/platform/http/network-error';
import { isObject } from '@/lib/platform/is-object';
import { createRedactor } from '@/lib/platform/redact';

const MAX_LENGTH = 1000;

const ADVICE: Record<number, string> = {
  401: "Check the model's key.",
  403: "Check the model's key and what it may use.",
  404: "Check the model's id and its base URL.",
  429: "Wait, or check the provider's quota.",
};

function describe(error: unknown): string {
  if (!isObject(error)) return messageOf(error);
  if (error.lastError) return describe(error.lastError);
  const network = findNetworkError(error);
  if (network) return network.message;
  if (typeof error.message !== 'string')
    return isObject(error.error) ? describe(error.error) : JSON.stringify(error);
  if (typeof error.statusCode !== 'number') return error.message;
  const advice = ADVICE[error.statusCode];
  return `The provider answered HTTP ${error.statusCode}. ${advice ? `${advice} ` : ''}It said: ${error.message}`;
}

/** The key, and whatever follows the origin of the base URL unless it only names a version. */
function secretsOf({ apiKey, baseUrl }: ModelAccess): string[] {
  const url = baseUrl ? new URL(baseUrl) : null;
  const path = url && !/^\/(v\d\w*\/?)?$/.test(url.pathname) ? [url.pathname.replace(/\/$/, '')] : [];
  return [apiKey ?? '', ...path, ...(url?.searchParams.values() ?? [])];
}

/** Providers quote the key that they refused, so nothing that they say is passed on unredacted. */
export function modelFailure(error: unknown, access: ModelAccess): PatchbayError {
  const reason = createRedactor(secretsOf(access)).text(describe(error));
  return new PatchbayError('MODEL_FAILED', reason.slice(0, MAX_LENGTH).toWellFormed());
}
