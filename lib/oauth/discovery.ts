import { checkResourceAllowed } from '@modelcontextprotocol/client';
import type { GuardedHttp } from '@/lib/platform/http/client';
import { provokeChallenge, type Challenge, type ProtectedServer } from './challenge';
import { OAuthFailure, quote } from './failure';
import {
  readResourceMetadata,
  readServerMetadata,
  type ResourceMetadata,
  type ServerMetadata,
} from './metadata';
import { chooseScope, type ScopeChoice } from './scope';
import { wireOf, type Wire } from './wire';

/** What an admin has set. Each wins over discovery. */
export interface Overrides {
  authorizationServerUrl?: string | null;
  resourceIdentifier?: string | null;
  omitResource?: boolean;
  scope?: string | null;
}

export interface Discovery {
  server: ServerMetadata;
  /** Sent character for character. Null leaves the parameter out. */
  resource: string | null;
  scope: ScopeChoice;
}

interface Protection {
  challenge: Challenge | null;
  metadata: ResourceMetadata | undefined;
}

async function findProtection(
  wire: Wire,
  mcp: ProtectedServer,
  upTo: 'listing' | 'call',
): Promise<Protection> {
  const challenge = await provokeChallenge(wire, mcp, upTo);
  return { challenge, metadata: await readResourceMetadata(wire, mcp.url, challenge?.resourceMetadataUrl) };
}

/** Throws `OAuthFailure`. */
export async function discover(
  wire: Wire,
  mcp: ProtectedServer,
  overrides: Overrides = {},
): Promise<Discovery> {
  const { challenge, metadata } = await findProtection(wire, mcp, 'call').catch(
    (error: unknown): Protection => {
      // With everything given, a server that is down for the moment need not stop anyone from signing in.
      const canDoWithout =
        overrides.authorizationServerUrl &&
        overrides.scope &&
        (overrides.resourceIdentifier || overrides.omitResource);
      if (error instanceof OAuthFailure && canDoWithout) return { challenge: null, metadata: undefined };
      throw error;
    },
  );
  const resource = resourceOf(mcp.url, metadata, overrides);
  const advertised = metadata?.authorization_servers?.[0];
  const server = overrides.authorizationServerUrl
    ? await configuredServer(wire, overrides.authorizationServerUrl, advertised ?? mcp.url.origin)
    : // Servers of revision 2025-03-26 publish no resource metadata, and are their own authorization server.
      await readServerMetadata(wire, advertised ?? mcp.url.origin);
  if (!server) throw nothingPublished(mcp.url, overrides.authorizationServerUrl || advertised, challenge);
  requirePkce(server, !!overrides.authorizationServerUrl);
  const scope = chooseScope({
    registry: overrides.scope,
    challenge: challenge?.scope,
    resource: metadata?.scopes_supported,
    authorizationServer: server.scopes_supported,
  });
  return { server, resource, scope };
}

/** Same origin and whole path segments. A final slash makes no difference. */
export function covers(resource: string, { origin, pathname }: URL): boolean {
  return (
    URL.canParse(resource) &&
    checkResourceAllowed({ requestedResource: `${origin}${pathname}/`, configuredResource: resource })
  );
}

function resourceOf(url: URL, metadata: ResourceMetadata | undefined, overrides: Overrides): string | null {
  const { resourceIdentifier, omitResource, authorizationServerUrl } = overrides;
  const named = metadata?.resource ?? url.origin + (url.pathname === '/' ? '' : url.pathname);
  const isVouchedFor = resourceIdentifier || (omitResource && authorizationServerUrl);
  // Otherwise a server could collect tokens that are meant for another (RFC 9728, 7.3).
  if (!isVouchedFor && !covers(named, url)) {
    throw new OAuthFailure(
      'unusable',
      `The metadata of ${url.origin} describes the resource ${quote(named)}, which does not cover the tool's URL. Correct the URL, or enter that value as \`resourceIdentifier\` in a registry entry for this server.`,
    );
  }
  return omitResource ? null : resourceIdentifier || named;
}

/** An issuer that publishes nothing itself may be described at the address that the resource names. */
async function configuredServer(
  wire: Wire,
  issuer: string,
  advertised: string,
): Promise<ServerMetadata | undefined> {
  const elsewhere = (): Promise<ServerMetadata | undefined> =>
    readServerMetadata(wire, issuer, advertised).catch(() => undefined);
  try {
    return (await readServerMetadata(wire, issuer)) ?? (await elsewhere());
  } catch (error) {
    const server = await elsewhere();
    if (!server) throw error;
    return server;
  }
}

function nothingPublished(url: URL, issuer: string | undefined, challenge: Challenge | null): OAuthFailure {
  const named = challenge?.resourceMetadataUrl;
  const problem = issuer
    ? `The authorization server ${quote(issuer)} publishes no usable metadata.`
    : named && named.host !== url.host
      ? `${url.origin} points to metadata on another host, ${named.host}, which Patchbay does not read.`
      : `${url.origin} publishes no OAuth metadata, so it may take a key in a header instead.`;
  return new OAuthFailure(
    'unusable',
    `${problem} To use OAuth, enter the right issuer as \`authorizationServerUrl\` in a registry entry for this server.`,
  );
}

/** Some large providers support PKCE without saying so. An admin vouches for one by naming it. */
function requirePkce(
  { issuer, code_challenge_methods_supported: methods }: ServerMetadata,
  isNamed: boolean,
): void {
  if (methods ? methods.includes('S256') : isNamed) return;
  const advice = methods
    ? ''
    : ' If it does, enter it as `authorizationServerUrl` in a registry entry for this server.';
  throw new OAuthFailure(
    'unusable',
    `${quote(issuer)} does not say that it supports PKCE with S256, without which a sign-in can be stolen.${advice}`,
  );
}

/** Whether a server that refused a request can be authorized by OAuth. Sends no credentials. */
export async function publishesOAuthMetadata(
  http: GuardedHttp,
  url: URL,
  timeoutMs: number,
): Promise<boolean> {
  const wire = wireOf(http, timeoutMs);
  try {
    return !!(
      (await findProtection(wire, { url }, 'listing')).metadata ??
      (await readServerMetadata(wire, url.origin))
    );
  } catch (error) {
    if (error instanceof OAuthFailure) return error.fault === 'wrong_issuer';
    throw error;
  }
}
