import { ORGANIZATION } from '@/lib/calls/identity';
import { secrecyOf } from '@/lib/calls/rules/secrets';
import type { Asker } from '@/lib/calls/types';
import { recordAuditEvent } from '@/lib/features/audit/record';
import { askerOf, auditActingAs } from '@/lib/features/contacts/asker';
import { callbackUrls, clientMetadataUrl } from '@/lib/features/grants/callback-urls';
import { roleCovers } from '@/lib/features/members/roles';
import { matchEntry } from '@/lib/features/registry/match';
import { loadRegistry } from '@/lib/features/registry/store';
import type { Scope } from '@/lib/features/scope';
import { isExampleUrl } from '@/lib/features/tools/example-server';
import { resolveHeaders } from '@/lib/features/tools/headers';
import type { Target } from '@/lib/features/tools/targets';
import { parseUrl } from '@/lib/features/urls';
import { fieldError, PatchbayError } from '@/lib/platform/errors';
import { secondsToWait } from '@/lib/platform/rate-limits';
import { diagnose } from './diagnose';
import type { CallAnswer, CallWish, Patient } from './patient';
import type { DiagnoseInput, Report } from './schemas';

const PATIENCE_SECONDS = 10;
const DEFAULT_TIMEOUT_SECONDS = 30;
/** For each organization. One run sends a server dozens of requests. */
const RUNS = { points: 120, duration: 60 };

type Connection = Pick<
  Patient,
  'url' | 'headers' | 'authSubject' | 'signedIn' | 'registry' | 'secrecy' | 'call'
>;

async function callThroughPipeline(
  { runtime, actor }: Scope,
  target: Target,
  asker: Asker,
  wish: CallWish,
): Promise<CallAnswer> {
  const outcome = await runtime.calls.call({
    target,
    caller: { ...asker, actorId: actor.id, source: actor.userId ? 'playground' : 'api' },
    ...wish,
    // An echo is a finding. The result itself never leaves the doctor.
    keepsEchoedHeaders: true,
  });
  if (!('error' in outcome)) return { result: outcome.result };
  return { problem: outcome.status === 'refused' ? 'refused' : 'failed', detail: outcome.error.message };
}

/** As the given contact, as a member who has connected, or else as the organization. */
async function storedConnection(
  scope: Scope,
  target: Target,
  asker: Asker,
  call?: CallWish,
): Promise<Connection> {
  const { identities } = scope.runtime;
  const own = await identities.resolve(target, asker);
  if (asker.contact && own.refusal) throw own.refusal;
  await auditActingAs(scope, asker, call ? 'contact.called_as' : 'contact.catalog_listed');
  const isPerson = own.personId !== undefined && !own.refusal;
  const { headers, bearer, secrecy } = isPerson ? own : await identities.resolve(target, ORGANIZATION);
  return {
    url: target.url,
    headers: target.headers,
    authSubject: target.authSubject,
    signedIn: isPerson || bearer ? { headers, bearer } : undefined,
    registry: target.registry ?? {},
    secrecy,
    call: call && { ...call, send: () => callThroughPipeline(scope, target, asker, call) },
  };
}

/** What someone has typed, which may be an edit of a stored tool. It never gets that tool's grant. */
async function typedConnection(
  scope: Scope,
  input: DiagnoseInput,
  stored: Target | undefined,
): Promise<Connection> {
  const { runtime, actor, organizationId } = scope;
  const url = input.url === undefined ? stored?.url : parseUrl(input.url, 'url');
  if (!url) throw fieldError('url', "Give the server's `url`, or the `toolId` of a stored tool.");
  if (!roleCovers(actor.role, 'admin'))
    throw new PatchbayError(
      'FORBIDDEN',
      `Examining more than a stored tool takes the role admin, and yours is ${actor.role}.`,
    );
  if (input.contactId)
    throw fieldError('contactId', 'Only a tool as it is stored can be examined as a contact.');
  // Otherwise the stored secrets could be used around the allowlist.
  if (stored && input.call)
    throw fieldError('call', 'A stored tool is called only as it is stored. Save the change first.');

  const headers = resolveHeaders(input.headers, url, stored, { field: 'headers', hasVariables: true });
  const secrecy = secrecyOf({ url, headers });
  // With no tool there is no execution, so the audit trail keeps the call.
  if (input.call)
    await recordAuditEvent(runtime.db, actor, 'doctor.called', organizationId, {
      name: input.call.name,
      origin: url.origin,
    });
  return {
    url,
    headers,
    authSubject: input.authSubject ?? stored?.authSubject ?? 'shared',
    registry: matchEntry(await loadRegistry(runtime.db, runtime.keyring, organizationId), url) ?? {},
    secrecy: () => secrecy,
    call: input.call,
  };
}

function tooManyRuns(refusal: unknown): never {
  const retryAfterSeconds = secondsToWait(refusal);
  const message = `The doctor can run ${RUNS.points} times a minute. Try again in ${retryAfterSeconds} s.`;
  throw new PatchbayError('TOO_MANY_REQUESTS', message, { retryAfterSeconds });
}

/** The doctor on an instance, with its guard, registry, grants and certificate exceptions. */
export async function examine(scope: Scope, input: DiagnoseInput): Promise<Report> {
  const { runtime, actor, organizationId } = scope;
  await runtime.coordination.limits('doctor', RUNS).consume(organizationId).catch(tooManyRuns);
  const stored = input.toolId ? await runtime.targets.require(organizationId, input.toolId) : undefined;
  const asker = await askerOf(scope, input.contactId);
  const isTyped = [input.url, input.headers, input.authSubject].some((given) => given !== undefined);
  const connection =
    stored && !isTyped
      ? await storedConnection(scope, stored, asker, input.call)
      : await typedConnection(scope, input, stored);
  // As when saving: someone is waiting, so a hang is given up on early, unless the tool is known to be slow.
  const seconds = stored?.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  return diagnose({
    ...connection,
    http: stored ? runtime.http.forTool(stored.id) : runtime.http,
    timeoutMs:
      1000 *
      (seconds > DEFAULT_TIMEOUT_SECONDS || input.call ? seconds : Math.min(seconds, PATIENCE_SECONDS)),
    hidesPath: !roleCovers(actor.role, 'admin'),
    isBundled: isExampleUrl(connection.url),
    instance: {
      callbackUrls: Object.values(callbackUrls(runtime.publicUrl)),
      clientMetadataUrl: clientMetadataUrl(runtime),
    },
  });
}
