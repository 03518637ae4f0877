import { InvalidClientMetadataError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import { z } from 'zod';

/** @import { OAuthClientInformationFull as Client } from '@modelcontextprotocol/sdk/shared/auth.js' */

const MAX_ID_LENGTH = 2000;

/** @param {URL} uri */
const isHttpsOrLoopback = ({ protocol, hostname }) =>
  protocol === 'https:' || (protocol === 'http:' && ['127.0.0.1', 'localhost'].includes(hostname));

/**
 * Public clients, by dynamic registration. A client's id is its registration, encoded, so clients take no
 * memory and outlive a restart. Anyone may register, so a made-up id gains nothing: it meets the same rules.
 * @param {(uri: URL) => boolean} acceptsRedirect
 */
export function createClients(acceptsRedirect = isHttpsOrLoopback) {
  const redirectSchema = z
    .string()
    .refine((uri) => URL.canParse(uri) && !uri.includes('#') && acceptsRedirect(new URL(uri)), {
      error: 'This server does not redirect there.',
    });
  const schema = z.object({
    client_name: z.string().max(200).optional(),
    redirect_uris: z.array(redirectSchema).min(1),
  });

  /**
   * @param {string} id
   * @returns {Client | undefined}
   */
  function getClient(id) {
    try {
      return {
        ...schema.parse(JSON.parse(Buffer.from(id, 'base64url').toString())),
        client_id: id,
        grant_types: ['authorization_code', 'refresh_token'],
        response_types: ['code'],
        token_endpoint_auth_method: 'none',
      };
    } catch {
      return undefined;
    }
  }

  /** @param {unknown} metadata */
  function registerClient(metadata) {
    const { data, error } = schema.safeParse(metadata);
    if (error) throw new InvalidClientMetadataError(z.prettifyError(error));
    const id = Buffer.from(JSON.stringify(data)).toString('base64url');
    if (id.length > MAX_ID_LENGTH) throw new InvalidClientMetadataError('The redirect URIs are too long.');
    return /** @type {Client} */ (getClient(id));
  }

  return { getClient, registerClient };
}
