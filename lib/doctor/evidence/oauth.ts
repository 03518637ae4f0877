import { staticHeaders } from '@/lib/calls/rules/headers';
import { authorizationLink } from '@/lib/oauth/authorization';
import { provokeChallenge, type Challenge } from '@/lib/oauth/challenge';
import { discover, type Discovery } from '@/lib/oauth/discovery';
import { OAuthFailure } from '@/lib/oauth/failure';
import {
  readResourceMetadata,
  readServerMetadata,
  type ResourceMetadata,
  type ServerMetadata,
} from '@/lib/oauth/metadata';
import { checkEndpoint, wireOf, type Wire } from '@/lib/oauth/wire';
import type { Patient } from '../patient';
import type { Exchange } from '../schemas';
import type { Attempt } from './attempt';
import { recording } from './exchanges';

const DISCOVERY_MS = 20_000;

type Step<Value> = Attempt<Value, OAuthFailure>;

export interface OAuthEvidence {
  challenge: Challenge | null;
  resource: Step<ResourceMetadata | undefined>;
  issuer: string;
  server: Step<ServerMetadata | undefined>;
  /** Whether saving the tool would find OAuth, and so wait for a sign-in. */
  isPublished: boolean;
  /** What a sign-in would go by. Absent when nothing points to OAuth. */
  discovery?: Step<Discovery>;
  /** Why the guard refuses the token or the authorization endpoint. */
  endpointRefusal?: OAuthFailure;
  refusedCallbacks: string[];
  exchanges: Exchange[];
}

function step<Value>(work: Promise<Value>): Promise<Step<Value>> {
  return work.then(
    (value) => ({ value }),
    (error: unknown) => (error instanceof OAuthFailure ? { failure: error } : Promise.reject(error)),
  );
}

/** Opens the sign-in link, as far as its first answer. A provider answers 400 to a callback that it does not know. */
async function refusedCallbacks(
  { http, signal }: Wire,
  { registry, instance }: Patient,
  { server, resource, scope }: Discovery,
): Promise<string[]> {
  const { oauthClientId: clientId, extraAuthorizeParams: extraParameters = {} } = registry;
  if (!clientId || !instance) return [];
  const request = { endpoint: server.authorization_endpoint, clientId, resource, extraParameters };
  const refused: string[] = [];
  for (const redirectUri of instance.callbackUrls) {
    const { url } = await authorizationLink({ ...request, redirectUri, scope: scope.names });
    const response = await http.fetch(url, { signal }).catch(() => null);
    await response?.body?.cancel();
    if (response?.status === 400) refused.push(redirectUri);
  }
  return refused;
}

/** Takes each step of discovery, then lets the real one decide. It registers no client and sends no token. */
export async function gatherOAuth(patient: Patient): Promise<OAuthEvidence> {
  const { url, registry, signedIn, timeoutMs } = patient;
  const { http, exchanges } = recording(patient.http);
  const wire = wireOf(http, Math.min(2 * timeoutMs, DISCOVERY_MS));
  const mcp = { url, headers: staticHeaders(patient.headers) };

  const challenge = (await step(provokeChallenge(wire, mcp, 'listing'))).value ?? null;
  const resource = await step(readResourceMetadata(wire, url, challenge?.resourceMetadataUrl));
  const issuer =
    registry.authorizationServerUrl || (resource.value?.authorization_servers?.[0] ?? url.origin);
  const server = await step(readServerMetadata(wire, issuer));
  const isPublished = !!(resource.value ?? server.value) || server.failure?.fault === 'wrong_issuer';
  const steps = { challenge, resource, issuer, server, isPublished, refusedCallbacks: [] };

  const isMeant = registry.authType === 'oauth' || signedIn?.bearer || challenge?.resourceMetadataUrl;
  // An open server may share its origin with an authorization server that has nothing to do with it.
  if (!isMeant && !resource.value && !(challenge && isPublished))
    return { ...steps, exchanges: challenge ? [...exchanges.values()] : [] };

  const discovery = await step(discover(wire, mcp, registry));
  const found = { ...steps, discovery, exchanges: [...exchanges.values()] };
  if (discovery.failure) return found;
  const { token_endpoint, authorization_endpoint } = discovery.value.server;
  const { failure: endpointRefusal } = await step(
    checkEndpoint(wire, new URL(token_endpoint), 'patchbay').then(() =>
      checkEndpoint(wire, new URL(authorization_endpoint), 'browser'),
    ),
  );
  if (endpointRefusal) return { ...found, endpointRefusal };
  const unrecorded = wireOf(patient.http, timeoutMs);
  return { ...found, refusedCallbacks: await refusedCallbacks(unrecorded, patient, discovery.value) };
}
