import { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/client';
import { staticHeaders } from '@/lib/calls/rules/headers';
import type { McpFailure } from '@/lib/mcp/failure';
import { transportOf } from '@/lib/mcp/transport-kind';
import { judgeAddress } from '@/lib/platform/http/addresses';
import type { Evidence } from '../evidence/gather';
import { NO_SUCH_REVISION, OLDER_REVISION } from '../evidence/protocol';
import { failure, NOT_REACHED, unseen, warning, type Checks, type Outcome } from './check';
import { isLoopback } from './traits';

const SLOW_MS = 2500;
/** How long a reply waits for a catalog. */
const TOO_SLOW_MS = 4500;

const told = ({ patient }: Evidence, cause: McpFailure): { detail: string } => ({
  detail: cause.explain(patient.secrecy().log.text),
});

function unknownRevision({ asUsed, protocol }: Evidence): string | undefined {
  const offered = asUsed?.opened.failure && protocol?.answer?.protocolVersion;
  return offered === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(offered) ? undefined : offered;
}

/** The server refused the static headers. Whether a tool is saved all the same depends on who can sign in later. */
function judgeRefusal(evidence: Evidence, refusal: McpFailure): Outcome<'listing'> {
  const { patient, oauth } = evidence;
  const sent = Object.keys(staticHeaders(patient.headers));
  const leftOut = Object.keys(patient.headers).filter((name) => !sent.includes(name));
  const facts = told(evidence, refusal);
  const takesOAuth =
    patient.registry.authType === 'oauth' || (refusal.facts.status === 401 && oauth?.isPublished);
  if (takesOAuth && !patient.signedIn && sent.some((name) => name.toLowerCase() === 'authorization'))
    return warning('tokenRefused', facts);
  if (takesOAuth || patient.authSubject !== 'shared') {
    const listed = evidence.listing?.definitions;
    return listed ? { passed: { count: listed.length, as: 'signedIn' } } : { skipped: 'signIn' };
  }
  if (leftOut.length > 0)
    return failure('needsVariables', { ...facts, values: { names: leftOut.join(', ') } });
  if (sent.length > 0) return failure('refused', facts);
  return failure(refusal.facts.status === 403 ? 'forbidden' : 'needsCredentials', facts);
}

export const connectionChecks = {
  dns(evidence) {
    const { value, failure: cause } = evidence.addresses;
    if (value) return { passed: { addresses: value.slice(0, 3).join(', ') } };
    return cause.kind === 'dns'
      ? failure('unresolved', told(evidence, cause))
      : { skipped: 'refusedAddress' };
  },

  address(evidence) {
    const { addresses, handshake, patient } = evidence;
    if (addresses.failure)
      return addresses.failure.kind === 'dns'
        ? NOT_REACHED
        : failure('refused', told(evidence, addresses.failure));
    if (handshake?.failure && handshake.failure.kind !== 'tls')
      return failure('unreachable', told(evidence, handshake.failure));
    const isPublic = addresses.value.every((address) => judgeAddress(address, []) === 'public');
    const internal = patient.instance ? 'allowed' : 'internal';
    return { passed: { kind: patient.isBundled ? 'bundled' : isPublic ? 'public' : internal } };
  },

  tls(evidence) {
    const { handshake, addresses, patient } = evidence;
    if (handshake?.failure?.kind === 'tls') return failure('failed', told(evidence, handshake.failure));
    if (!handshake || handshake.failure) return NOT_REACHED;
    if (handshake.value) return { passed: { version: handshake.value } };
    if (patient.isBundled) return { skipped: 'bundled' };
    return warning(addresses.value?.every(isLoopback) ? 'plainLocal' : 'plainInternal');
  },

  redirects(evidence) {
    const { asUsed, protocol } = evidence;
    if (!asUsed) return NOT_REACHED;
    const cause = asUsed.listed.failure;
    if (cause?.kind === 'redirect') return failure('refused', told(evidence, cause));
    const target = protocol?.movedTo;
    return target ? warning('followed', { values: { url: target.origin + target.pathname } }) : [];
  },

  transport(evidence) {
    const { asUsed, protocol, patient } = evidence;
    const cause = asUsed?.opened.failure;
    if (!asUsed || cause?.kind === 'redirect') return NOT_REACHED;
    if (cause?.kind === 'unauthorized') return unseen(evidence);
    const transport = transportOf(patient.url);
    if (!cause || unknownRevision(evidence) !== undefined) return { passed: { transport } };
    const facts = told(evidence, cause);
    if (protocol?.speaksOtherTransport) return failure(transport === 'sse' ? 'isStreamable' : 'isSse', facts);
    const { nearby } = protocol ?? {};
    if (nearby) return failure('elsewhere', { ...facts, values: { url: nearby.origin + nearby.pathname } });
    const isWrongPlace =
      ['protocol', 'not_http'].includes(cause.kind) || [404, 405].includes(cause.facts.status ?? 0);
    return failure(isWrongPlace ? 'notMcp' : 'failed', facts);
  },

  revision(evidence) {
    const offered = unknownRevision(evidence);
    if (offered !== undefined)
      return failure('unknown', { detail: `protocolVersion: ${JSON.stringify(offered)}` });
    const revision = evidence.asUsed?.opened.value?.revision;
    if (!revision) return unseen(evidence);
    const { older, unknown } = evidence.protocol?.echoes ?? {};
    if (older && older > OLDER_REVISION)
      return warning('notEchoed', { values: { asked: OLDER_REVISION, answered: older } });
    if (unknown === NO_SUCH_REVISION)
      return warning('echoesAnything', { values: { asked: NO_SUCH_REVISION } });
    return { passed: { revision } };
  },

  listing(evidence) {
    const { asSaved, asUsed, listing } = evidence;
    if (!asSaved || !asUsed) return NOT_REACHED;
    const cause = asUsed.listed.failure;
    if (cause && cause.kind !== 'unauthorized')
      return asUsed.opened.failure || cause.kind === 'redirect'
        ? NOT_REACHED
        : failure('failed', told(evidence, cause));
    if (cause && asUsed !== asSaved) return failure('signInRefused', told(evidence, cause));
    const unsaved = asSaved.listed.failure;
    if (unsaved?.kind === 'unauthorized') return judgeRefusal(evidence, unsaved);
    if (unsaved) return failure('failed', told(evidence, unsaved));
    const { definitions = [], malformed = [], warnings = [] } = listing ?? {};
    if (warnings.length > 0) return warnings.flatMap((detail) => warning('incomplete', { detail }));
    const count = definitions.length + malformed.length;
    return count === 0
      ? warning('empty')
      : { passed: { count, as: asUsed === asSaved ? 'saved' : 'signedIn' } };
  },

  latency(evidence) {
    const { asUsed } = evidence;
    if (!asUsed?.listed.value) return unseen(evidence);
    const values = { open: Math.round(asUsed.openMs), list: Math.round(asUsed.listMs) };
    const total = values.open + values.list;
    if (total > TOO_SLOW_MS) return failure('tooSlow', { values });
    return total > SLOW_MS ? warning('slow', { values }) : { passed: values };
  },
} satisfies Checks;
