import { isPatchbayError, PatchbayError, type ErrorCode } from '@/lib/platform/errors';
import { explainOutage } from '@/lib/platform/outage';

/** They are about the guest's own request. Every other error may name a server, a setting or a balance. */
const FIT_TO_SHOW = new Set<ErrorCode>([
  'BAD_REQUEST',
  'UNAUTHORIZED',
  'FORBIDDEN',
  'NOT_FOUND',
  'CONFLICT',
  'APPROVAL_REQUIRED',
  'PAYLOAD_TOO_LARGE',
  'TOO_MANY_REQUESTS',
]);

const PLAIN_REASONS: Partial<Record<ErrorCode, string>> = {
  AUTHORIZATION_REQUIRED: 'Your account is not connected. Connect it, and try again.',
  TOOL_NOT_ALLOWED: 'That is not available in this chat.',
  UPSTREAM_TIMEOUT: 'No answer came in time, so this may or may not have been done.',
};

/** What the holder of a widget token is told about an error. */
export function errorForGuest(cause: unknown): unknown {
  const error = explainOutage(cause);
  if (!isPatchbayError(error) || FIT_TO_SHOW.has(error.code)) return error;
  const mayHaveRun = error.data?.['outcome'] === 'unknown' || error.data?.['outcome'] === 'ran';
  const reason = PLAIN_REASONS[mayHaveRun ? 'UPSTREAM_TIMEOUT' : error.code];
  return new PatchbayError(error.code, reason ?? 'This did not work. Try again later.');
}
