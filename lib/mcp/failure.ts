import { STATUS_CODES } from 'node:http';
import { ProtocolError, SdkError, SdkErrorCode, SdkHttpError } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { messageOf } from '@/lib/platform/errors';
import { findNetworkError, type NetworkFault } from '@/lib/platform/http/network-error';

export type FailureKind =
  | NetworkFault
  | 'unauthorized'
  | 'session_unknown'
  | 'status'
  | 'protocol'
  | 'application'
  | 'overran'
  | 'cancelled';

interface FailureFacts {
  /** False only when the server provably did not act on the request. */
  mayHaveRun: boolean;
  status?: number;
  /** The token is good, but not for this. */
  wantsScope?: boolean;
  /** The server's own words. They may echo a secret, so they are redacted before they are cut. */
  quote?: string;
}

/** Why an exchange with a server gave no result, in words for an admin. */
export class McpFailure extends Error {
  override readonly name = 'McpFailure';

  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly facts: FailureFacts,
  ) {
    super(message);
  }

  get isTransient(): boolean {
    return this.kind === 'timeout' || this.kind === 'interrupted' || this.facts.status === 408;
  }

  /** The same failure, met before the call itself was sent. */
  beforeSending(): McpFailure {
    return new McpFailure(this.kind, this.message, { ...this.facts, mayHaveRun: false });
  }

  explain(redact: (text: string) => string): string {
    const quote = redact(this.facts.quote ?? '')
      .replace(/\s+/g, ' ')
      .trim();
    const shown = quote.length > QUOTED_CHARACTERS ? `${quote.slice(0, QUOTED_CHARACTERS)}…` : quote;
    return shown ? `${this.message} It said: ${shown}` : this.message;
  }
}

const QUOTED_CHARACTERS = 600;
const CONNECTION_CLOSED = -32_000;
/** What a proxy answers when the server behind it went silent. */
const REQUEST_TIMED_OUT = -32_001;
const SESSION_UNKNOWN =
  /(unknown|invalid|expired|no valid|no such)\W+(mcp\W)?session|session.{0,80}(unknown|not found|expired|invalid|not exist)|not initialized/i;
const errorBodySchema = z.object({ error: z.object({ message: z.string() }) });

export function timedOut(origin: string, milliseconds: number): McpFailure {
  const message = `${origin} did not answer within ${milliseconds / 1000} s, so the request timed out.`;
  return new McpFailure('timeout', message, { mayHaveRun: true });
}

export function closedEarly(origin: string): McpFailure {
  return new McpFailure('interrupted', `The connection to ${origin} closed before the reply came.`, {
    mayHaveRun: true,
  });
}

export function cancelled(mayHaveRun: boolean): McpFailure {
  return new McpFailure('cancelled', 'The call was cancelled.', { mayHaveRun });
}

export function notMcp(origin: string, contentType: string | null | undefined): McpFailure {
  const what = /html/i.test(contentType ?? '') ? 'an HTML page' : 'something that is not MCP';
  const message = `${origin} answered with ${what}. Check that the URL is the server's MCP endpoint, which often ends in /mcp.`;
  return new McpFailure('protocol', message, { mayHaveRun: true });
}

export function httpFailure(origin: string, status: number, body: string, hadSession: boolean): McpFailure {
  const answered = `${origin} answered HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const facts = { status, quote: quoteOf(body), mayHaveRun: status === 408 || status >= 500 };
  if (status === 401 || status === 403) {
    return new McpFailure(
      'unauthorized',
      `${answered}. Check the credentials in the headers, or connect the account again.`,
      facts,
    );
  }
  if (hadSession && (status === 404 || (status === 400 && SESSION_UNKNOWN.test(body.slice(0, 2000))))) {
    return new McpFailure('session_unknown', `${answered}: it does not know the MCP session.`, facts);
  }
  const advice =
    status === 404 || status === 405
      ? " Check the URL's path: a segment `sse` selects the SSE transport, and any other path Streamable HTTP."
      : status >= 500
        ? " Check the server's own log."
        : '';
  return new McpFailure('status', `${answered}.${advice}`, facts);
}

function quoteOf(body: string): string | undefined {
  if (body.trimStart().startsWith('<')) return undefined;
  try {
    return errorBodySchema.parse(JSON.parse(body)).error.message;
  } catch {
    return body;
  }
}

export interface FailureContext {
  origin: string;
  timeoutMs: number;
  hadSession: boolean;
}

/** Translates whatever the SDK threw. */
export function failureOf(error: unknown, context: FailureContext): McpFailure {
  const { origin } = context;
  if (error instanceof McpFailure) return error;
  const network = findNetworkError(error);
  if (network) return new McpFailure(network.fault, network.message, { mayHaveRun: network.mayHaveArrived });

  if (error instanceof SdkHttpError) {
    const { status, text } = error.data;
    return httpFailure(origin, status, typeof text === 'string' ? text : '', context.hadSession);
  }
  if (error instanceof ProtocolError) {
    if (error.data instanceof McpFailure) return error.data;
    if (error.code === CONNECTION_CLOSED && /connection closed/i.test(error.message))
      return closedEarly(origin);
    const message = `${origin} answered with MCP error ${error.code}.`;
    return new McpFailure('application', message, {
      mayHaveRun: error.code === REQUEST_TIMED_OUT,
      quote: error.message,
    });
  }
  if (error instanceof SdkError) {
    if (error.code === SdkErrorCode.RequestTimeout) return timedOut(origin, context.timeoutMs);
    if (error.code === SdkErrorCode.ConnectionClosed) return closedEarly(origin);
    if (error.code === SdkErrorCode.ClientHttpUnexpectedContent) {
      return notMcp(origin, (error.data as { contentType?: string }).contentType);
    }
    if (error.cause) return failureOf(error.cause, context);
  }
  if (error instanceof Error && ['SyntaxError', 'ZodError'].includes(error.name)) return notMcp(origin, null);
  return new McpFailure('protocol', `${origin} did not follow the MCP protocol.`, {
    mayHaveRun: true,
    quote: messageOf(error),
  });
}
