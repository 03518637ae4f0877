import { secrecyOf } from '@/lib/calls/rules/secrets';
import { isDestructive } from '@/lib/calls/rules/words';
import { failureOf, timedOut } from '@/lib/mcp/failure';
import { listTools } from '@/lib/mcp/list-tools';
import { publishesOAuthMetadata } from '@/lib/mcp/oauth-probe';
import { McpSession } from '@/lib/mcp/session';
import type { Endpoint } from '@/lib/mcp/transport';
import type { ServerListing } from '@/lib/mcp/types';
import { unlessAborted } from '@/lib/platform/abort';
import { PatchbayError } from '@/lib/platform/errors';
import type { GuardedHttp } from '@/lib/platform/http/client';
import type { ValidationEvent } from './schemas';

const DEFAULT_TIMEOUT_SECONDS = 30;
const PATIENCE_SECONDS = 10;
const LISTING_MS = 60_000;

export type Inspection =
  | { status: 'connected'; listing: ServerListing }
  | { status: 'needs_authorization'; reason: string }
  | { status: 'failed'; error: PatchbayError };

/** Someone is waiting, so a hang is given up on early, unless they said that their server is slow. */
function patienceMs(timeoutSeconds: number): number {
  return (
    1000 *
    (timeoutSeconds > DEFAULT_TIMEOUT_SECONDS ? timeoutSeconds : Math.min(timeoutSeconds, PATIENCE_SECONDS))
  );
}

/** Connects and lists, as saving a tool does, and reports each step as it happens. */
export async function* inspectServer(
  http: GuardedHttp,
  endpoint: Endpoint,
  timeoutSeconds: number = DEFAULT_TIMEOUT_SECONDS,
): AsyncGenerator<ValidationEvent, Inspection> {
  const { url } = endpoint;
  const timeoutMs = patienceMs(timeoutSeconds);
  let step: ValidationEvent['step'] = 'resolve';
  let session: McpSession | undefined;
  try {
    yield { step, state: 'running' };
    yield { step, state: 'passed', detail: (await http.resolve(url)).slice(0, 3).join(', ') };

    yield { step: (step = 'tls'), state: 'running' };
    const tlsVersion = await http.handshake(url);
    yield tlsVersion ? { step, state: 'passed', detail: tlsVersion } : { step, state: 'skipped' };

    yield { step: (step = 'protocol'), state: 'running' };
    session = await McpSession.open(http, { ...endpoint, timeoutMs });
    yield { step, state: 'passed', detail: session.revision, serverName: session.serverName };
    yield { step: 'auth', state: 'passed' };

    yield { step: (step = 'catalog'), state: 'running' };
    const listingMs = Math.max(LISTING_MS, timeoutMs);
    const deadline = AbortSignal.timeout(listingMs);
    const listing = await unlessAborted(listTools(session), deadline).catch((error: unknown) => {
      throw deadline.aborted ? timedOut(url.origin, listingMs) : error;
    });
    const { definitions, warnings } = listing;
    const destructiveCount = definitions.filter(isDestructive).length;
    yield {
      step,
      state: 'passed',
      detail: warnings[0],
      serverToolCount: definitions.length,
      destructiveCount,
    };
    return { status: 'connected', listing };
  } catch (error) {
    const failure = failureOf(error, { origin: url.origin, timeoutMs, hadSession: false });
    const detail = failure.explain(secrecyOf(endpoint).log.text);
    const isAuth = failure.kind === 'unauthorized';
    if (isAuth) {
      yield { step, state: 'skipped' };
      step = 'auth';
    }
    if (failure.facts.status === 401 && (await publishesOAuthMetadata(http, url, timeoutMs))) {
      yield { step, state: 'needs_authorization', detail };
      return { status: 'needs_authorization', reason: detail };
    }
    yield { step, state: 'failed', detail };
    const code = failure.kind === 'not_allowed' ? 'URL_NOT_ALLOWED' : 'CONNECTION_FAILED';
    const fields = { [isAuth ? 'rawMcpHeader' : 'mcpUrl']: detail };
    return {
      status: 'failed',
      error: new PatchbayError(code, detail, { step, cause: failure.kind, fields }),
    };
  } finally {
    void session?.close();
  }
}

/** The same, for a save: only the verdict, and a failure is thrown. */
export async function checkBeforeSaving(
  ...given: Parameters<typeof inspectServer>
): Promise<Exclude<Inspection, { status: 'failed' }>> {
  const steps = inspectServer(...given);
  let next = await steps.next();
  while (!next.done) next = await steps.next();
  if (next.value.status === 'failed') throw next.value.error;
  return next.value;
}
