import { covers } from '@/lib/oauth/discovery';
import type { Evidence } from '../evidence/gather';
import type { OAuthEvidence } from '../evidence/oauth';
import { failure, NOT_REACHED, warning, type CheckId, type Checks, type Outcome } from './check';

const ON_THIS_MACHINE = /^http:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/;

interface Case extends OAuthEvidence {
  patient: Evidence['patient'];
  /** The step at which discovery gave up, if it did. */
  stoppedAt: 'resource' | 'server' | 'pkce' | null;
  /** A failure, unless the server works without OAuth as it was given. */
  blocker: typeof failure;
}

function stopOf(
  { discovery, resource, server }: OAuthEvidence,
  { url, registry }: Case['patient'],
): Case['stoppedAt'] {
  if (!discovery?.failure) return null;
  const named = resource.value?.resource;
  const isVouchedFor =
    registry.resourceIdentifier || (registry.omitResource && registry.authorizationServerUrl);
  if (resource.failure || (named && !isVouchedFor && !covers(named, url))) return 'resource';
  const lacksPkce = server.value && !server.value.code_challenge_methods_supported?.includes('S256');
  return lacksPkce && discovery.failure.fault === 'unusable' ? 'pkce' : 'server';
}

function withOAuth<Id extends CheckId>(
  check: (known: Case) => Outcome<Id>,
): (evidence: Evidence) => Outcome<Id> {
  return ({ oauth, patient, asSaved }) => {
    if (!oauth) return NOT_REACHED;
    if (!oauth.discovery) return { skipped: 'noOAuth' };
    const doesWithout =
      asSaved?.listed.value && patient.registry.authType !== 'oauth' && !patient.signedIn?.bearer;
    return check({
      ...oauth,
      patient,
      stoppedAt: stopOf(oauth, patient),
      blocker: doesWithout ? warning : failure,
    });
  };
}

export const oauthChecks = {
  oauth_challenge: withOAuth<'oauth_challenge'>(({ challenge, patient }) => {
    if (!challenge) return { skipped: 'listsOpenly' };
    const named = challenge.resourceMetadataUrl;
    if (!named) return warning('noPointer');
    return named.host === patient.url.host ? [] : warning('otherHost', { values: { host: named.host } });
  }),

  oauth_resource: withOAuth<'oauth_resource'>(({ resource, discovery, stoppedAt, blocker }) => {
    const detail = discovery?.failure?.message;
    if (stoppedAt === 'resource') return blocker(resource.failure ? 'unreadable' : 'mismatch', { detail });
    return resource.value ? [] : warning('missing');
  }),

  oauth_server: withOAuth<'oauth_server'>(({ discovery, issuer, endpointRefusal, stoppedAt, blocker }) => {
    if (stoppedAt === 'resource') return NOT_REACHED;
    if (endpointRefusal) return blocker('endpointRefused', { detail: endpointRefusal.message });
    if (stoppedAt !== 'server') return { passed: { issuer: discovery?.value?.server.issuer ?? issuer } };
    const cause = discovery?.failure;
    return blocker(cause?.fault === 'wrong_issuer' ? 'wrongIssuer' : 'unusable', { detail: cause?.message });
  }),

  oauth_pkce: withOAuth<'oauth_pkce'>(({ discovery, stoppedAt, blocker }) => {
    if (stoppedAt === 'pkce') return blocker('unsupported', { detail: discovery?.failure?.message });
    if (!discovery?.value) return NOT_REACHED;
    return discovery.value.server.code_challenge_methods_supported ? [] : warning('undeclared');
  }),

  oauth_client: withOAuth<'oauth_client'>(({ discovery, patient: { registry, instance }, blocker }) => {
    const server = discovery?.value?.server;
    if (!server) return NOT_REACHED;
    const takesDocument = server.client_id_metadata_document_supported;
    if (registry.oauthClientId) return { passed: { source: 'registry' } };
    if (takesDocument && instance?.clientMetadataUrl !== null) return { passed: { source: 'document' } };
    if (server.registration_endpoint) return { passed: { source: 'registration' } };
    return blocker(takesDocument ? 'needsHttps' : 'none');
  }),

  oauth_callbacks: withOAuth<'oauth_callbacks'>(({ patient: { instance }, refusedCallbacks }) => {
    if (!instance) return { skipped: 'noInstance' };
    const urls = instance.callbackUrls;
    // Only a warning, because a provider may also answer 400 to anything that is not a browser.
    if (refusedCallbacks.length > 0)
      return refusedCallbacks.flatMap((subject) => warning('refused', { subject }));
    if (urls.some((url) => url.startsWith('http:') && !ON_THIS_MACHINE.test(url)))
      return warning('plain', { detail: urls.join(' ') });
    return { passed: { member: urls[0] ?? '', contact: urls[1] ?? '' } };
  }),
} satisfies Checks;
