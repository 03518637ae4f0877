import type { Messages } from 'next-intl';
import { isPatchbayError } from '@/lib/platform/errors';

export type SingleSignOnProblem = keyof Messages['members']['singleSignOn']['problems'];

interface Failure extends Error {
  type?: string;
  /** The OAuth error code, such as `invalid_client`. */
  error?: string;
}

/** Auth.js wraps what went wrong as `cause.err`. */
function rootOf(failure: Failure): Failure {
  const inner = (failure.cause as { err?: unknown } | undefined)?.err;
  return inner instanceof Error ? rootOf(inner) : failure;
}

/** A token endpoint gives its code in the body, or in a challenge. */
function codeOf({ error, cause }: Failure): string | undefined {
  const [challenge] = Array.isArray(cause) ? (cause as { parameters?: { error?: string } }[]) : [];
  return error ?? challenge?.parameters?.error;
}

/**
 * What to tell the visitor. `returnedCode` is the `error` that the browser came back with. Only a message goes to
 * `report`, since the errors carry whole replies, with their tokens.
 */
export function explainFailure(
  failure: Failure,
  returnedCode: string | null,
  report: (problem: string) => void,
): SingleSignOnProblem {
  const root = rootOf(failure);
  const code = failure.type === 'OAuthCallbackError' ? returnedCode : codeOf(root);
  if (code === 'access_denied') return 'denied';
  if (failure.type === 'InvalidCheck' || root.message.includes('"state"')) return 'expired';
  if (isPatchbayError(root) && root.code === 'TOO_MANY_REQUESTS') return 'too_many';
  report([root.message, code].filter(Boolean).join(': ').slice(0, 500));
  return ['NetworkError', 'TimeoutError'].includes(root.name) ? 'unreachable' : 'failed';
}
