import { MASK } from '@/lib/calls/rules/headers';
import { notFound } from '@/lib/platform/errors';
import { pageWindow, type Rows } from '../paging';
import type { Scope } from '../scope';
import { toolUrls } from '../tools/read';
import { matchEntry } from './match';
import type { ListRegistryInput, RegistryEntry } from './schemas';
import { loadRegistry } from './store';

async function allEntries(scope: Scope): Promise<RegistryEntry[]> {
  const entries = await loadRegistry(scope.runtime.db, scope.runtime.keyring, scope.organizationId);
  const tools = (await toolUrls(scope)).map(({ id, displayName, url }) => ({
    id,
    name: displayName,
    entry: matchEntry(entries, url),
  }));
  return entries.map(({ url, oauthClientSecret, createdAt, updatedAt, ...settings }) => ({
    ...settings,
    remoteMcpUrl: url.href,
    oauthClientSecretMasked: oauthClientSecret && MASK,
    tools: tools.filter(({ entry }) => entry?.id === settings.id).map(({ id, name }) => ({ id, name })),
    createdAt: createdAt.toISOString(),
    updatedAt: updatedAt.toISOString(),
  }));
}

export async function getRegistryEntry(scope: Scope, id: string): Promise<RegistryEntry> {
  const entry = (await allEntries(scope)).find((candidate) => candidate.id === id);
  if (!entry) throw notFound('registry entry');
  return entry;
}

export async function listRegistry(scope: Scope, input: ListRegistryInput): Promise<Rows<RegistryEntry>> {
  const { search = '', authType, sort, order } = input;
  const found = (await allEntries(scope))
    .filter((entry) => (authType ?? entry.authType) === entry.authType)
    .filter(({ name, remoteMcpUrl }) =>
      `${name} ${remoteMcpUrl}`.toLowerCase().includes(search.toLowerCase()),
    )
    .toSorted(
      (a, b) => (order === 'asc' ? 1 : -1) * (a[sort].localeCompare(b[sort]) || a.id.localeCompare(b.id)),
    );
  const { skip, take } = pageWindow(input);
  return { count: found.length, results: found.slice(skip, skip + take) };
}
