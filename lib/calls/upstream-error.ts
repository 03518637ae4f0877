import type { McpFailure } from '@/lib/mcp/failure';
import { PatchbayError, type ErrorCode } from '@/lib/platform/errors';
import type { Redactor } from '@/lib/platform/redact';

const OUTCOME_UNKNOWN = 'The outcome is unknown: the call may have run. Check before repeating it.';

function codeOf({ kind, facts }: McpFailure): ErrorCode {
  if (kind === 'not_allowed') return 'URL_NOT_ALLOWED';
  if (facts.status === 401 || facts.wantsScope) return 'AUTHORIZATION_REQUIRED';
  return kind === 'timeout' || kind === 'overran' ? 'UPSTREAM_TIMEOUT' : 'UPSTREAM_FAILED';
}

export function upstreamError(
  failure: McpFailure,
  redactor: Redactor,
  isOutcomeUnknown = false,
): PatchbayError {
  const explanation = failure.explain(redactor.text);
  const message = isOutcomeUnknown ? `${OUTCOME_UNKNOWN} ${explanation}` : explanation;
  return new PatchbayError(codeOf(failure), message, {
    cause: failure.kind,
    ...(isOutcomeUnknown && { outcome: 'unknown' }),
  });
}
