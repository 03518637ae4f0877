import { z } from 'zod';
import { findNetworkError } from '@/lib/platform/http/network-error';
import { OAuthFailure, quote, throwIfBusy } from './failure';
import { answerTo, lenient, optionalList, optionalText, type Wire } from './wire';

const resourceSchema = z
  .object({ resource: optionalText, authorization_servers: optionalList, scopes_supported: optionalList })
  .refine((document) => document.resource ?? document.authorization_servers);
/** RFC 9728. */
export type ResourceMetadata = z.output<typeof resourceSchema>;

const endpointSchema = z.string().refine((text) => URL.canParse(text));
const serverSchema = z.object({
  issuer: z.string(),
  authorization_endpoint: endpointSchema,
  token_endpoint: endpointSchema,
  registration_endpoint: lenient(endpointSchema),
  revocation_endpoint: lenient(endpointSchema),
  scopes_supported: optionalList,
  code_challenge_methods_supported: optionalList,
  token_endpoint_auth_methods_supported: optionalList,
  authorization_response_iss_parameter_supported: lenient(z.boolean()),
  client_id_metadata_document_supported: lenient(z.boolean()),
});
/** RFC 8414, or its OpenID counterpart. */
export type ServerMetadata = z.output<typeof serverSchema>;

const withoutFinalSlash = (text: string): string => text.replace(/\/$/, '');

/** One spelling for an issuer, since servers disagree with themselves about a final slash. */
export const issuerKey = withoutFinalSlash;

async function readDocument<Document>(
  { http, signal }: Wire,
  url: string,
  schema: z.ZodType<Document>,
): Promise<Document | undefined> {
  try {
    const { status, body } = await answerTo(
      url,
      http.fetch(url, { signal, headers: { accept: 'application/json' } }),
    );
    throwIfBusy(status, new URL(url).origin);
    return status === 200 ? schema.safeParse(body).data : undefined;
  } catch (error) {
    // Sites send unknown paths to their home or sign-in page.
    if (findNetworkError(error)?.fault === 'redirect') return undefined;
    throw error;
  }
}

/** The URL's query is left off, because it often holds a key. */
export async function readResourceMetadata(
  wire: Wire,
  url: URL,
  named?: URL,
): Promise<ResourceMetadata | undefined> {
  const wellKnown = `${url.origin}/.well-known/oauth-protected-resource`;
  const places = [
    ...(named?.host === url.host ? [named.href] : []),
    wellKnown + withoutFinalSlash(url.pathname),
    ...(url.pathname === '/' ? [] : [wellKnown + url.pathname]),
    wellKnown,
  ];
  for (const place of new Set(places)) {
    const document = await readDocument(wire, place, resourceSchema);
    if (document) return document;
  }
  return undefined;
}

/** The root comes last: on a server with many tenants it is another issuer's, and strict servers object to being asked. */
function serverMetadataUrls({ origin, pathname }: URL): string[] {
  const path = withoutFinalSlash(pathname);
  const documents = ['/.well-known/oauth-authorization-server', '/.well-known/openid-configuration'];
  const places = [...documents.flatMap((document) => [document + path, path + document]), ...documents];
  return [...new Set(places)].map((place) => origin + place);
}

/** The first document under `location` that is this issuer's. Undefined when there is no document at all. */
export async function readServerMetadata(
  wire: Wire,
  issuer: string,
  location = issuer,
): Promise<ServerMetadata | undefined> {
  const url = URL.parse(location);
  if (!url?.protocol.startsWith('http') || url.username || url.password) {
    throw new OAuthFailure('not_allowed', 'The authorization server must be named by a plain https:// URL.');
  }
  let other: string | undefined;
  for (const place of serverMetadataUrls(url)) {
    const document = await readDocument(wire, place, serverSchema);
    // RFC 8414, 3.3: nothing in another issuer's document is used.
    if (document && issuerKey(document.issuer) === issuerKey(issuer)) return document;
    other ??= document?.issuer;
  }
  if (other === undefined) return undefined;
  throw new OAuthFailure(
    'wrong_issuer',
    `The authorization server is named as ${quote(issuer)}, but its metadata gives the issuer ${quote(other)}. If you trust that issuer, enter it as \`authorizationServerUrl\` in a registry entry for this server.`,
  );
}
