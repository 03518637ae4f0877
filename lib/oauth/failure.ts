import { findNetworkError } from '@/lib/platform/http/network-error';

export type OAuthFault =
  /** The guard refuses an address that the server named. */
  | 'not_allowed'
  /** No verdict came, so trying again later may work. */
  | 'unreachable'
  /** What the server publishes or answers cannot be used. */
  | 'unusable'
  | 'refused'
  | 'no_client'
  /** The person said no. */
  | 'denied'
  | 'wrong_issuer';

/** Why a step of OAuth failed, in words for an admin. It holds no secret. */
export class OAuthFailure extends Error {
  override readonly name = 'OAuthFailure';

  constructor(
    readonly fault: OAuthFault,
    message: string,
    /** The server's `error`, such as `invalid_client`. */
    readonly errorCode?: string,
  ) {
    super(message);
  }
}

/** Translates what the guarded client threw. Anything else is a bug, and is passed on as it is. */
export function networkFailure(error: unknown, origin: string): unknown {
  const network = findNetworkError(error);
  if (network) {
    const failure = new OAuthFailure(
      network.fault === 'not_allowed' ? 'not_allowed' : 'unreachable',
      network.message,
    );
    return Object.assign(failure, { cause: network });
  }
  const isLate = error instanceof Error && ['TimeoutError', 'AbortError'].includes(error.name);
  return isLate ? new OAuthFailure('unreachable', `${origin} did not answer in time.`) : error;
}

const QUOTED_CHARACTERS = 300;

/** A server's own words, on one line and of a length that fits a message. */
export function quote(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > QUOTED_CHARACTERS ? `${line.slice(0, QUOTED_CHARACTERS)}…` : line;
}

export interface ServerError {
  code: string;
  description?: string | undefined;
}

export function refusal(
  subject: string,
  { code, description }: ServerError,
  sentResource = false,
): OAuthFailure {
  const said = quote(description ? `${code} (${description})` : code);
  const mayBeResource = sentResource && /^invalid_(target|request)\b|resource/i.test(said);
  const advice = mayBeResource
    ? ' If this provider does not take the `resource` parameter, turn on `omitResource` in a registry entry for the server.'
    : '';
  const isPassing = code === 'temporarily_unavailable' || code === 'server_error';
  return new OAuthFailure(isPassing ? 'unreachable' : 'refused', `${subject}: ${said}.${advice}`, code);
}

/** Without this, a server that is down for a moment would look like one that asks for nothing, or has no OAuth. */
export function throwIfBusy(status: number, origin: string): void {
  if ([408, 429, 502, 503, 504].includes(status)) {
    throw new OAuthFailure('unreachable', `${origin} answered HTTP ${status}. Try again in a moment.`);
  }
}
