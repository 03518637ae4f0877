import type { ErrorCode, ErrorData } from '@/lib/platform/errors';

interface ApiError extends Error {
  code: string;
  status: number;
  data?: ErrorData;
}

/** An operation's refusal, as opposed to a broken connection. By shape, as it may come from another bundle. */
export function isApiError(error: unknown, code?: ErrorCode): error is ApiError {
  return error instanceof Error && 'status' in error && 'code' in error && (!code || error.code === code);
}
