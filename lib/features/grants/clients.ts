import type { Authority } from '@/lib/oauth/authorization';
import { authMethodFor, register, type Client, type Registration } from '@/lib/oauth/client';
import { OAuthFailure } from '@/lib/oauth/failure';
import { issuerKey, type ServerMetadata } from '@/lib/oauth/metadata';
import type { Wire } from '@/lib/oauth/wire';
import { newId } from '@/lib/platform/ids';
import type { Runtime } from '../runtime';
import type { Target } from '../tools/targets';
import { callbackUrls, clientMetadataUrl } from './callback-urls';
import type { AuthorizationPlan } from './schemas';

type Stores = Pick<Runtime, 'db' | 'keyring'>;

/** A secret that is about to run out would not last until the code is exchanged. */
const SECRET_MARGIN_MS = 15 * 60_000;

export function clientSourceFor(
  runtime: Runtime,
  target: Target,
  server: ServerMetadata,
): AuthorizationPlan['client'] {
  if (target.registry?.oauthClientId) return 'registry';
  if (server.client_id_metadata_document_supported && clientMetadataUrl(runtime)) return 'metadata_document';
  return server.registration_endpoint ? 'registration' : 'missing';
}

/** Throws `OAuthFailure`. */
export async function clientFor(
  runtime: Runtime,
  wire: Wire,
  target: Target,
  server: ServerMetadata,
): Promise<Client> {
  const { registry } = target;
  const source = clientSourceFor(runtime, target, server);
  if (registry?.oauthClientId) {
    const { id, oauthClientId, oauthClientSecret: secret, updatedAt } = registry;
    // `updatedAt` holds the binding to the very settings that were read.
    await runtime.db.registryEntry.updateMany({
      where: { id, updatedAt, clientIssuer: null },
      data: { clientIssuer: issuerKey(server.issuer), updatedAt },
    });
    const bound = await boundIssuer(runtime, id, oauthClientId);
    if (bound !== issuerKey(server.issuer)) throw foreignClient(registry.name, bound, server.issuer);
    return { source: 'registry', id: oauthClientId, secret, authMethod: authMethodFor(server, secret) };
  }
  if (source === 'metadata_document')
    return { source, id: clientMetadataUrl(runtime) ?? '', secret: null, authMethod: 'none' };

  const { registrations } = runtime.grants;
  const key = `${target.organizationId} ${issuerKey(server.issuer)}`;
  const pending =
    registrations.get(key) ??
    registeredClient(runtime, wire, target.organizationId, server).finally(() => registrations.delete(key));
  registrations.set(key, pending);
  return pending;
}

async function boundIssuer(
  { db }: Pick<Runtime, 'db'>,
  id: string,
  oauthClientId: string,
): Promise<string | null> {
  return (await db.registryEntry.findFirst({ where: { id, oauthClientId } }))?.clientIssuer ?? null;
}

function foreignClient(entryName: string, bound: string | null, issuer: string): OAuthFailure {
  return new OAuthFailure(
    'wrong_issuer',
    bound
      ? `The client in the registry entry "${entryName}" belongs to ${bound}, but the server now names ${issuer}. If it has moved, enter the new issuer as \`authorizationServerUrl\` in that entry, with a client that is registered there.`
      : `The registry entry "${entryName}" was changed just now. Try again.`,
  );
}

async function storedRegistration(
  { db, keyring }: Stores,
  organizationId: string,
  issuer: string,
): Promise<(Registration & { rowId: string }) | null> {
  const row = await db.oAuthClient.findUnique({
    where: { organizationId_issuer: { organizationId, issuer: issuerKey(issuer) } },
  });
  if (!row) return null;
  const opened = keyring.open(row.sealedRegistration, { rowId: row.id, column: 'sealedRegistration' });
  return { ...(JSON.parse(opened) as Registration), rowId: row.id };
}

async function usableClient(
  runtime: Runtime,
  organizationId: string,
  issuer: string,
): Promise<Client | null> {
  const stored = await storedRegistration(runtime, organizationId, issuer);
  const isUsable =
    stored &&
    Object.values(callbackUrls(runtime.publicUrl)).every((uri) => stored.redirectUris.includes(uri)) &&
    (stored.expiresAt ?? Infinity) > Date.now() + SECRET_MARGIN_MS;
  return isUsable ? stored.client : null;
}

/** Replicas register in turn, so that the later ones find the first one's client. */
async function registeredClient(
  runtime: Runtime,
  wire: Wire,
  organizationId: string,
  server: ServerMetadata,
): Promise<Client> {
  const stored = (): Promise<Client | null> => usableClient(runtime, organizationId, server.issuer);
  return (
    (await stored()) ??
    runtime.coordination.inTurn(
      `registration ${organizationId} ${issuerKey(server.issuer)}`,
      async () => (await stored()) ?? newClient(runtime, wire, organizationId, server),
    )
  );
}

async function newClient(
  runtime: Runtime,
  wire: Wire,
  organizationId: string,
  server: ServerMetadata,
): Promise<Client> {
  const redirectUris = Object.values(callbackUrls(runtime.publicUrl));
  const advice = `Register a client there with the callback URLs ${redirectUris.join(' and ')}, and enter it in a registry entry for this server.`;
  if (!server.registration_endpoint) {
    throw new OAuthFailure(
      'no_client',
      `${server.issuer} does not let clients register themselves. ${advice}`,
    );
  }
  const registration = await register(wire, server, redirectUris).catch((error: unknown) => {
    const isFinal =
      error instanceof OAuthFailure && (error.fault === 'refused' || error.fault === 'unusable');
    throw isFinal ? new OAuthFailure('no_client', `${error.message} ${advice}`) : error;
  });
  const id = newId('client');
  const place = { organizationId, issuer: issuerKey(server.issuer) };
  const sealedRegistration = runtime.keyring.seal(JSON.stringify(registration), {
    rowId: id,
    column: 'sealedRegistration',
  });
  await runtime.db.oAuthClient.upsert({
    where: { organizationId_issuer: place },
    create: { id, ...place, sealedRegistration },
    update: { id, sealedRegistration },
  });
  return registration.client;
}

/** After `invalid_client`, the next authorization registers anew. A client that an admin entered is never dropped. */
export async function forgetRefusedClient(
  stores: Stores,
  organizationId: string,
  { server, client }: Authority,
  { errorCode }: OAuthFailure,
): Promise<void> {
  if (errorCode !== 'invalid_client' || client.source !== 'registration') return;
  const stored = await storedRegistration(stores, organizationId, server.issuer);
  // Many grants may hold the old client, and only the first to fail is news.
  if (stored?.client.id === client.id)
    await stores.db.oAuthClient.deleteMany({ where: { id: stored.rowId } });
}

/** A secret that the admin has rotated serves the grants that were made with the old one. */
export async function withCurrentSecret(
  deps: Pick<Runtime, 'db' | 'targets'>,
  { organizationId, toolId }: { organizationId: string; toolId: string },
  authority: Authority,
): Promise<Authority> {
  const { server, client } = authority;
  const registry =
    client.source === 'registry' ? (await deps.targets.get(organizationId, toolId))?.registry : null;
  if (registry?.oauthClientId !== client.id || registry.oauthClientSecret === client.secret) return authority;
  if ((await boundIssuer(deps, registry.id, client.id)) !== issuerKey(server.issuer)) return authority;
  const secret = registry.oauthClientSecret;
  return { ...authority, client: { ...client, secret, authMethod: authMethodFor(server, secret) } };
}
