const STATUS_BY_CODE = {
  BAD_REQUEST: 400,
  URL_NOT_ALLOWED: 400,
  CONNECTION_FAILED: 400,
  MODEL_NOT_CONFIGURED: 400,
  UNAUTHORIZED: 401,
  INSUFFICIENT_CREDITS: 402,
  FORBIDDEN: 403,
  TOOL_NOT_ALLOWED: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  APPROVAL_REQUIRED: 409,
  AUTHORIZATION_REQUIRED: 409,
  PAYLOAD_TOO_LARGE: 413,
  TOO_MANY_REQUESTS: 429,
  MODEL_FAILED: 502,
  UPSTREAM_FAILED: 502,
  STORAGE_UNAVAILABLE: 503,
  UPSTREAM_TIMEOUT: 504,
} as const;

export type ErrorCode = keyof typeof STATUS_BY_CODE;

export interface ErrorData {
  /** A message for each input field at fault, by its dotted path. */
  fields?: Record<string, string>;
  [detail: string]: unknown;
}

/** A failure whose message is fit to show: it names the cause and the fix, and holds no secret. */
export class PatchbayError extends Error {
  override readonly name = 'PatchbayError';
  readonly status: number;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly data?: ErrorData,
  ) {
    super(message);
    this.status = STATUS_BY_CODE[code];
  }
}

/** By name, because Next.js bundles its own copy of this module and `instanceof` fails across copies. */
export function isPatchbayError(error: unknown): error is PatchbayError {
  return error instanceof Error && error.name === 'PatchbayError';
}

export function fieldError(field: string, message: string, code: ErrorCode = 'BAD_REQUEST'): PatchbayError {
  return new PatchbayError(code, message, { fields: { [field]: message } });
}

export function notFound(kind: string): PatchbayError {
  return new PatchbayError('NOT_FOUND', `There is no such ${kind} in this organization.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function changedMeanwhile(kind: string): PatchbayError {
  return new PatchbayError(
    'CONFLICT',
    `Someone else changed this ${kind} while it was being saved, so nothing was saved. Try again.`,
  );
}
