import { messageOf } from '../errors';

export type NetworkFault =
  | 'not_allowed'
  | 'dns'
  | 'connect'
  | 'tls'
  | 'timeout'
  | 'interrupted'
  | 'redirect'
  | 'too_large'
  | 'not_http';

/** Its message names an origin at most, because the rest of a URL often holds a key. */
export class NetworkError extends Error {
  override readonly name = 'NetworkError';

  constructor(
    readonly fault: NetworkFault,
    message: string,
    /** False only when the request provably never left. */
    readonly mayHaveArrived: boolean = false,
  ) {
    super(message);
  }
}

/** The `NetworkError` that a library wrapped, however deep. */
export function findNetworkError(error: unknown): NetworkError | undefined {
  if (error instanceof NetworkError) return error;
  return error instanceof Error ? findNetworkError(error.cause) : undefined;
}

export function systemCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function connectFailure(error: unknown, origin: string): NetworkError {
  if (error instanceof NetworkError) return error;
  const code = systemCode(error);
  if (code === 'ECONNREFUSED') {
    return new NetworkError(
      'connect',
      `${origin} refused the connection. Check the port, and that the server is running.`,
    );
  }
  if (code === 'ETIMEDOUT' || code === 'UND_ERR_CONNECT_TIMEOUT') {
    return new NetworkError(
      'timeout',
      `Connecting to ${origin} timed out. Check the address, and any firewall on the way.`,
    );
  }
  return new NetworkError('connect', `Could not connect to ${origin} (${code || messageOf(error)}).`);
}

const OR_EXCEPTION = 'or have the operator add a certificate exception under Settings';
const TLS_CAUSES: [RegExp, string][] = [
  [/EXPIRED/, 'its certificate has expired. Renew it'],
  [/SELF_SIGNED/, `its certificate is self-signed. Use one from a trusted authority, ${OR_EXCEPTION}`],
  [/ALTNAME/, 'its certificate is for another host name. Check the URL'],
  [
    /UNABLE_TO_(VERIFY|GET)/,
    `its certificate does not lead to a trusted authority. Serve the whole chain, ${OR_EXCEPTION}`,
  ],
  [/PINNED/, 'its certificate is not the pinned one. If it was replaced, the operator can pin the new one'],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH/, 'it does not speak TLS on that port. Check the scheme and the port'],
];

export function tlsFailure(error: unknown, origin: string): NetworkError {
  const code = systemCode(error);
  if (code === 'UND_ERR_CONNECT_TIMEOUT') return connectFailure(error, origin);
  const cause = TLS_CAUSES.find(([pattern]) => pattern.test(code))?.[1] ?? (code || messageOf(error));
  return new NetworkError('tls', `The TLS connection to ${origin} failed: ${cause}.`);
}

export function exchangeFailure(error: unknown, origin: string): NetworkError {
  if (error instanceof NetworkError) return error;
  if (error instanceof Error && error.name === 'HTTPParserError') {
    return new NetworkError(
      'not_http',
      `${origin} did not answer in HTTP. Check the scheme and the port.`,
      true,
    );
  }
  if (systemCode(error).endsWith('_TIMEOUT')) {
    return new NetworkError('timeout', `${origin} went silent, and the request timed out.`, true);
  }
  const cause = systemCode(error) || messageOf(error);
  return new NetworkError('interrupted', `The connection to ${origin} was interrupted (${cause}).`, true);
}
