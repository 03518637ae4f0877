export const CODES = {
  parse: -32_700,
  invalidRequest: -32_600,
  methodNotFound: -32_601,
  invalidParams: -32_602,
  internal: -32_603,
  /** Whatever HTTP's status already says. */
  refused: -32_000,
  resourceNotFound: -32_002,
  headerMismatch: -32_020,
  unsupportedRevision: -32_022,
} as const;

/** A JSON-RPC error whose message is fit to show. */
export class RpcError extends Error {
  override readonly name = 'RpcError';

  constructor(
    readonly code: number,
    message: string,
    readonly status: number = 200,
    readonly data?: unknown,
  ) {
    super(message);
  }
}

export function refusal(status: number, message: string, data?: unknown): RpcError {
  return new RpcError(CODES.refused, message, status, data);
}
