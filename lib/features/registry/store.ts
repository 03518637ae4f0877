import type { Transaction } from '@/lib/platform/database/client';
import type { RegistryEntry as RegistryRow } from '@/lib/platform/database/generated/client';
import type { Keyring } from '@/lib/platform/keyring';

type Sealed = Pick<RegistryRow, 'sealedUrl' | 'sealedClientSecret'>;

/** A registry entry with its secrets opened. It never leaves the server. */
export interface RegistrySettings extends Omit<
  RegistryRow,
  keyof Sealed | 'extraAuthorizeParams' | 'cspAllowedOrigins'
> {
  url: URL;
  oauthClientSecret: string | null;
  extraAuthorizeParams: Record<string, string>;
  cspAllowedOrigins: string[];
}

export function sealEntry(keyring: Keyring, rowId: string, url: URL, clientSecret: string | null): Sealed {
  return {
    sealedUrl: keyring.seal(url.href, { rowId, column: 'sealedUrl' }),
    sealedClientSecret: clientSecret && keyring.seal(clientSecret, { rowId, column: 'sealedClientSecret' }),
  };
}

function openEntry(
  keyring: Keyring,
  { sealedUrl, sealedClientSecret, ...row }: RegistryRow,
): RegistrySettings {
  return {
    ...row,
    url: new URL(keyring.open(sealedUrl, { rowId: row.id, column: 'sealedUrl' })),
    oauthClientSecret:
      sealedClientSecret && keyring.open(sealedClientSecret, { rowId: row.id, column: 'sealedClientSecret' }),
    extraAuthorizeParams: row.extraAuthorizeParams as Record<string, string>,
    cspAllowedOrigins: row.cspAllowedOrigins as string[],
  };
}

/** All of an organization's entries. Their URLs are sealed, so matching happens in memory. */
export async function loadRegistry(
  db: Transaction,
  keyring: Keyring,
  organizationId: string,
): Promise<RegistrySettings[]> {
  return (await db.registryEntry.findMany({ where: { organizationId }, orderBy: { id: 'asc' } })).map((row) =>
    openEntry(keyring, row),
  );
}
