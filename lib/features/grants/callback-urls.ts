import type { Runtime } from '../runtime';
import type { CallbackUrls } from './schemas';

export const CALLBACK_PATHS = { member: '/oauth/mcp/callback', contact: '/api/mcp/oauth/contacts/callback/' };
export const CLIENT_METADATA_PATH = '/oauth/client-metadata.json';

export function callbackUrls(publicUrl: string): CallbackUrls {
  return { member: publicUrl + CALLBACK_PATHS.member, contact: publicUrl + CALLBACK_PATHS.contact };
}

/** The client ID that is a URL. Null when no authorization server would fetch it. */
export function clientMetadataUrl({
  settings,
  publicUrl,
}: Pick<Runtime, 'settings' | 'publicUrl'>): string | null {
  const own = publicUrl.startsWith('https:') ? publicUrl + CLIENT_METADATA_PATH : null;
  return settings.PATCHBAY_OAUTH_CLIENT_METADATA_URL ?? own;
}
