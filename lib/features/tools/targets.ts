import type { ToolTarget } from '@/lib/calls/types';
import type { Changes } from '@/lib/platform/changes';
import type { Database } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/errors';
import type { Keyring } from '@/lib/platform/keyring';
import { LoadCache } from '@/lib/platform/load-cache';
import { matchEntry } from '../registry/match';
import { loadRegistry, type RegistrySettings } from '../registry/store';
import { enabledNames, openEndpoint, pinsIn } from './store';

export interface Target extends ToolTarget {
  registry: RegistrySettings | null;
}

/** Tools as the pipeline needs them. A warm call reads nothing from the database. */
export class ToolTargets {
  readonly #byId: LoadCache<Target>;

  constructor(db: Database, keyring: Keyring, changes: Changes) {
    this.#byId = new LoadCache((id) => loadTarget(db, keyring, id), { max: 5000 });
    changes.on('tool', (id) => this.#byId.drop(id));
    changes.on('organization', () => this.#byId.clear()).on('reset', () => this.#byId.clear());
  }

  async get(organizationId: string, id: string): Promise<Target | null> {
    const target = await this.#byId.get(id);
    return target?.organizationId === organizationId ? target : null;
  }

  async require(organizationId: string, id: string): Promise<Target> {
    const target = await this.get(organizationId, id);
    if (!target) throw notFound('tool');
    return target;
  }
}

async function loadTarget(db: Database, keyring: Keyring, id: string): Promise<Target | null> {
  const row = await db.tool.findUnique({ where: { id }, include: { organization: true } });
  if (!row) return null;
  const endpoint = openEndpoint(keyring, row);
  const allowedNames = enabledNames(row);
  return {
    id,
    organizationId: row.organizationId,
    displayName: row.displayName,
    name: row.name,
    description: row.description,
    prompt: row.prompt,
    ...endpoint,
    authSubject: row.authSubject,
    registry: matchEntry(await loadRegistry(db, keyring, row.organizationId), endpoint.url),
    isActive: row.isActive,
    sessionMode: row.sessionMode,
    timeoutSeconds: row.timeoutSeconds,
    allowedTools: allowedNames && new Set(allowedNames),
    pins: pinsIn(row.pinnedDefinitions),
    onDefinitionChange: row.onDefinitionChange,
    holdDestructiveTools: row.organization.holdDestructiveTools,
  };
}
