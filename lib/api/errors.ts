import { ORPCError, ValidationError } from '@orpc/server';
import type { Logger } from 'pino';
import type { z } from 'zod';
import { isMissingRow } from '@/lib/platform/database/client';
import { isPatchbayError, PatchbayError } from '@/lib/platform/errors';
import { outageError, outageOf } from '@/lib/platform/outage';
import { plainIssue } from './plain-issue';

type Issue = ValidationError['issues'][number];

export function invalidInput(issues: readonly Issue[]): PatchbayError {
  const named = issues
    .slice(0, 20)
    .map((issue): [string, string] => [
      (issue.path ?? []).map((step) => String(typeof step === 'object' ? step.key : step)).join('.') ||
        'body',
      plainIssue(issue as z.core.$ZodIssue),
    ]);
  const message = named.map(([field, problem]) => `${field}: ${problem.replace(/\.?$/, '.')}`).join(' ');
  return new PatchbayError('BAD_REQUEST', message, { fields: Object.fromEntries(named.toReversed()) });
}

function explained(error: unknown): PatchbayError | undefined {
  if (isPatchbayError(error)) return error;
  if (isMissingRow(error))
    return new PatchbayError('NOT_FOUND', 'It was deleted while this request was running.');
  const isBadInput = error instanceof ORPCError && error.code === 'BAD_REQUEST';
  return isBadInput && error.cause instanceof ValidationError ? invalidInput(error.cause.issues) : undefined;
}

/** What a caller is told. Anything unforeseen goes to the log and reaches the caller without detail. */
export function toApiError(error: unknown, log: Logger): ORPCError<string, unknown> {
  const outage = outageOf(error);
  if (outage) log.error({ err: error }, 'An operation met an outage');
  const known = outage ? outageError(outage) : explained(error);
  if (known)
    return new ORPCError(known.code, { status: known.status, message: known.message, data: known.data });
  // A failed output check carries the whole output, which must not reach the log.
  const cause =
    error instanceof ORPCError && error.cause instanceof ValidationError ? error.cause : undefined;
  log.error(cause ? { problem: invalidInput(cause.issues).message } : { err: error }, 'An operation failed');
  return new ORPCError('INTERNAL_SERVER_ERROR', {
    message: "Something went wrong in Patchbay. The server's log has the details.",
  });
}
