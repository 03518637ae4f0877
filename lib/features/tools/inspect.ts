import { staticHeaders } from '@/lib/calls/rules/headers';
import { secrecyOf } from '@/lib/calls/rules/secrets';
import { isDestructive } from '@/lib/calls/rules/words';
import type { AuthSubject } from '@/lib/calls/types';
import { failureOf, timedOut } from '@/lib/mcp/failure';
import { listTools } from '@/lib/mcp/list-tools';
import { McpSession } from '@/lib/mcp/session';
import type { Endpoint } from '@/lib/mcp/transport';
import type { ServerListing } from '@/lib/mcp/types';
import { publishesOAuthMetadata } from '@/lib/oauth/discovery';
import { unlessAborted } from '@/lib/platform/abort';
import { PatchbayError } from '@/lib/platform/errors';
import type { GuardedHttp } from '@/lib/platform/http/client';
import { matchEntry } from '../registry/match';
import { loadRegistry } from '../registry/store';
import type { Scope } from '../scope';
import { parseUrl } from '../urls';
import { resolveHeaders } from './headers';
import type { UpdateToolInput, ValidationEvent } from './schemas';
import type { Target } from './targets';

const DEFAULT_TIMEOUT_SECONDS = 30;
const PATIENCE_SECONDS = 10;
const LISTING_MS = 60_000;

/** How a tool would connect if it were saved with some input. */
interface Connection extends Endpoint {
  http: GuardedHttp;
  authSubject: AuthSubject;
  timeoutSeconds: number;
  /** The registry says that it uses OAuth, so no connection is tried. */
  isRegisteredForOAuth: boolean;
}

export async function connectionOf(
  { runtime, organizationId }: Scope,
  input: Pick<UpdateToolInput, 'mcpUrl' | 'rawMcpHeader' | 'authSubject' | 'timeoutSeconds'>,
  stored?: Target,
): Promise<Connection> {
  const url = input.mcpUrl === undefined && stored ? stored.url : parseUrl(input.mcpUrl ?? '', 'mcpUrl');
  return {
    url,
    headers: resolveHeaders(input.rawMcpHeader, url, stored),
    http: stored ? runtime.http.forTool(stored.id) : runtime.http,
    authSubject: input.authSubject ?? stored?.authSubject ?? 'shared',
    timeoutSeconds: input.timeoutSeconds ?? stored?.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
    isRegisteredForOAuth:
      matchEntry(await loadRegistry(runtime.db, runtime.keyring, organizationId), url)?.authType === 'oauth',
  };
}

type Inspection =
  | { status: 'connected'; listing: ServerListing }
  | { status: 'needs_authorization' }
  | { status: 'failed'; error: PatchbayError };

/** Someone is waiting, so a hang is given up on early, unless they said that their server is slow. */
function patienceMs(timeoutSeconds: number): number {
  return (
    1000 *
    (timeoutSeconds > DEFAULT_TIMEOUT_SECONDS ? timeoutSeconds : Math.min(timeoutSeconds, PATIENCE_SECONDS))
  );
}

/** Connects and lists, as saving a tool does, and reports each step as it happens. */
export async function* inspectServer(connection: Connection): AsyncGenerator<ValidationEvent, Inspection> {
  const { http, url, authSubject, timeoutSeconds, isRegisteredForOAuth } = connection;
  const timeoutMs = patienceMs(timeoutSeconds);
  let step: ValidationEvent['step'] = 'resolve';
  let session: McpSession | undefined;
  try {
    yield { step, state: 'running' };
    yield { step, state: 'passed', detail: (await http.resolve(url)).slice(0, 3).join(', ') };

    if (isRegisteredForOAuth) return yield* awaitingAuthorization();

    yield { step: (step = 'tls'), state: 'running' };
    const tlsVersion = await http.handshake(url);
    yield tlsVersion ? { step, state: 'passed', detail: tlsVersion } : { step, state: 'skipped' };

    yield { step: (step = 'protocol'), state: 'running' };
    session = await McpSession.open(http, { url, headers: staticHeaders(connection.headers), timeoutMs });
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
    return { status: 'connected', listing: secrecyOf(connection).result.value(listing) };
  } catch (error) {
    const failure = failureOf(error, { origin: url.origin, timeoutMs, hadSession: false });
    const detail = failure.explain(secrecyOf(connection).log.text);
    if (isRegisteredForOAuth && failure.kind === 'dns') return yield* awaitingAuthorization();
    const isAuth = failure.kind === 'unauthorized';
    if (isAuth) {
      yield { step, state: 'skipped' };
      step = 'auth';
      const isOAuth = async (): Promise<boolean> =>
        failure.facts.status === 401 && publishesOAuthMetadata(http, url, timeoutMs);
      if (authSubject !== 'shared' || (await isOAuth())) return yield* awaitingAuthorization();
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

function* awaitingAuthorization(): Generator<ValidationEvent, Inspection> {
  yield { step: 'auth', state: 'needs_authorization' };
  return { status: 'needs_authorization' };
}

export type Checked = Exclude<Inspection, { status: 'failed' }>;

export function listingIn(checked: Checked | undefined): ServerListing | undefined {
  return checked?.status === 'connected' ? checked.listing : undefined;
}

/** The same, for a save: only the verdict, and a failure is thrown. */
export async function checkBeforeSaving(connection: Connection): Promise<Checked> {
  const steps = inspectServer(connection);
  let next = await steps.next();
  while (!next.done) next = await steps.next();
  if (next.value.status === 'failed') throw next.value.error;
  return next.value;
}
