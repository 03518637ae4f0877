import { MASK } from '@/lib/calls/rules/headers';
import type { Transaction } from '@/lib/platform/database/client';
import { fieldError, notFound } from '@/lib/platform/errors';
import { newId } from '@/lib/platform/ids';
import type { Scope } from '../scope';
import { originMoved } from '../urls';
import { authorizeParameters, cardOrigin, issuerUrl, webUrl } from './fields';
import { isPrefixOf, matchEntry } from './match';
import { getRegistryEntry } from './read';
import type { CreateRegistryEntryInput, RegistryEntry, UpdateRegistryEntryInput } from './schemas';
import { loadRegistry, sealEntry, type RegistrySettings } from './store';

type Given = Partial<CreateRegistryEntryInput>;

const originOf = (url: string | null | undefined): string | undefined =>
  url ? new URL(url).origin : undefined;
/** An omitted field keeps what is stored, and a blank one clears it. */
const merged = (given: string | null | undefined, stored: string | null | undefined): string | null =>
  (given === undefined ? stored : given) || null;

function clientSecretOf(
  given: Given,
  stored: RegistrySettings | undefined,
  movedTo: string | undefined,
): string | null {
  const isKept =
    given.oauthClientSecret === undefined ||
    (given.oauthClientSecret === MASK && Boolean(stored?.oauthClientSecret));
  if (isKept && stored?.oauthClientSecret && movedTo)
    throw originMoved('oauthClientSecret', 'secret', movedTo);
  const secret = (isKept ? stored?.oauthClientSecret : given.oauthClientSecret) || null;
  if (secret?.includes('•'))
    throw fieldError('oauthClientSecret', 'That is the mask and not a secret. Enter the whole secret.');
  return secret;
}

function columnsFor({ runtime }: Scope, id: string, given: Given, entries: RegistrySettings[]) {
  const stored = entries.find((entry) => entry.id === id);
  const url = webUrl(given.remoteMcpUrl ?? stored?.url.href ?? '', 'remoteMcpUrl');
  const twin = entries.find(
    (entry) => entry !== stored && isPrefixOf(entry.url, url) && isPrefixOf(url, entry.url),
  );
  if (twin) throw fieldError('remoteMcpUrl', `The entry "${twin.name}" has this URL already.`);

  const givenIssuer = merged(given.authorizationServerUrl, stored?.authorizationServerUrl);
  const authorizationServerUrl = givenIssuer && issuerUrl(givenIssuer, 'authorizationServerUrl');
  const issuerOrigin = originOf(authorizationServerUrl);
  const isIssuerMoved = issuerOrigin !== originOf(stored?.authorizationServerUrl);
  const movedTo =
    url.origin !== stored?.url.origin
      ? url.origin
      : isIssuerMoved
        ? (issuerOrigin ?? 'a discovered server')
        : undefined;

  const oauthClientId = merged(given.oauthClientId, stored?.oauthClientId);
  const secret = clientSecretOf(
    oauthClientId
      ? given
      : { ...given, oauthClientSecret: given.oauthClientSecret?.replace(MASK, '') ?? null },
    stored,
    movedTo,
  );
  if (secret && !oauthClientId)
    throw fieldError('oauthClientId', 'Enter the client id that belongs to this secret.');
  const isSameClient =
    !movedTo &&
    oauthClientId === stored?.oauthClientId &&
    authorizationServerUrl === stored.authorizationServerUrl;
  const {
    extraAuthorizeParams = stored?.extraAuthorizeParams,
    cspAllowedOrigins = stored?.cspAllowedOrigins,
  } = given;

  return {
    ...sealEntry(runtime.keyring, id, url, secret),
    oauthClientId,
    // Naming another client or issuer frees the client from the issuer that it was bound to.
    clientIssuer: isSameClient ? stored.clientIssuer : null,
    authorizationServerUrl,
    resourceIdentifier: merged(given.resourceIdentifier, stored?.resourceIdentifier),
    omitResource: given.omitResource,
    scope:
      merged(given.scope, stored?.scope)
        ?.split(/[\s,]+/)
        .filter(Boolean)
        .join(' ') || null,
    extraAuthorizeParams: authorizeParameters(extraAuthorizeParams ?? {}, 'extraAuthorizeParams'),
    cspAllowedOrigins: [
      ...new Set(
        cspAllowedOrigins?.filter((text) => text.trim()).map((text) => cardOrigin(text, 'cspAllowedOrigins')),
      ),
    ],
  };
}

/** Reads and writes in one transaction, and then lets every tool find its entry again. */
async function change(
  scope: Scope,
  id: string,
  work: (tx: Transaction, entries: RegistrySettings[]) => Promise<unknown>,
): Promise<void> {
  const { runtime, organizationId } = scope;
  await scope.commit(id, async (tx) => work(tx, await loadRegistry(tx, runtime.keyring, organizationId)));
  runtime.changes.emit('organization', organizationId);
}

function requireEntry(entries: RegistrySettings[], id: string): RegistrySettings {
  const entry = entries.find((candidate) => candidate.id === id);
  if (!entry) throw notFound('registry entry');
  return entry;
}

export async function createRegistryEntry(
  scope: Scope,
  input: CreateRegistryEntryInput,
): Promise<RegistryEntry> {
  const id = newId('registry');
  const plain = { id, organizationId: scope.organizationId, name: input.name, authType: input.authType };
  await change(scope, id, (tx, entries) =>
    tx.registryEntry.create({ data: { ...plain, ...columnsFor(scope, id, input, entries) } }),
  );
  return getRegistryEntry(scope, id);
}

export async function updateRegistryEntry(
  scope: Scope,
  input: UpdateRegistryEntryInput,
): Promise<RegistryEntry> {
  const { id, name, authType } = input;
  await change(scope, id, (tx, entries) =>
    tx.registryEntry.update({
      where: { id: requireEntry(entries, id).id },
      data: { name, authType, ...columnsFor(scope, id, input, entries) },
    }),
  );
  return getRegistryEntry(scope, id);
}

export function deleteRegistryEntry(scope: Scope, id: string): Promise<void> {
  return change(scope, id, (tx, entries) =>
    tx.registryEntry.delete({ where: { id: requireEntry(entries, id).id } }),
  );
}

/** Adds an origin to the entry that a tool matches, making one for the tool's own URL if there is none. */
export async function allowCardOrigin(scope: Scope, toolId: string, text: string): Promise<RegistryEntry> {
  const { runtime, organizationId } = scope;
  const { url, displayName } = await runtime.targets.require(organizationId, toolId);
  const origin = cardOrigin(text, 'origin');
  const entry = matchEntry(await loadRegistry(runtime.db, runtime.keyring, organizationId), url);
  if (!entry) {
    return createRegistryEntry(scope, {
      name: displayName,
      remoteMcpUrl: url.origin + url.pathname,
      authType: 'none',
      cspAllowedOrigins: [origin],
    });
  }
  const { id } = entry;
  await change(scope, id, (tx, entries) => {
    const cspAllowedOrigins = [...requireEntry(entries, id).cspAllowedOrigins, origin];
    return tx.registryEntry.update({
      where: { id },
      data: columnsFor(scope, id, { cspAllowedOrigins }, entries),
    });
  });
  return getRegistryEntry(scope, id);
}
