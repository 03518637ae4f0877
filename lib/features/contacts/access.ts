import type { Asker, HeaderSet, ToolTarget } from '@/lib/calls/types';
import type { Changes } from '@/lib/platform/changes';
import type { Database } from '@/lib/platform/database/client';
import type { Credential as CredentialRow } from '@/lib/platform/database/generated/client';
import { notFound } from '@/lib/platform/errors';
import type { Keyring, SecretPlace } from '@/lib/platform/keyring';
import { LoadCache } from '@/lib/platform/load-cache';

export type ContactRef = NonNullable<Asker['contact']>;
type CredentialKey = Pick<CredentialRow, 'contactId' | 'toolId'>;

/** The origin is sealed with the headers, so that they cannot follow a tool that moves while they are saved. */
interface OpenCredential {
  origin: string;
  headers: HeaderSet;
}

interface Loaded {
  organizationId: string;
  contact: ContactRef;
  credentials: Map<string, OpenCredential>;
}

const placeOf = ({ contactId, toolId }: CredentialKey): SecretPlace => ({
  rowId: `${contactId}/${toolId}`,
  column: 'sealedHeaders',
});

export function sealCredential(keyring: Keyring, key: CredentialKey, credential: OpenCredential): string {
  return keyring.seal(JSON.stringify(credential), placeOf(key));
}

export function openCredential(keyring: Keyring, row: CredentialRow): OpenCredential {
  return JSON.parse(keyring.open(row.sealedHeaders, placeOf(row))) as OpenCredential;
}

/** Contacts and their credentials as calls need them, from memory once warm. */
export class ContactAccess {
  readonly #byId: LoadCache<Loaded>;

  constructor(db: Database, keyring: Keyring, changes: Changes) {
    this.#byId = new LoadCache((id) => load(db, keyring, id), { max: 20_000, ttl: 10 * 60_000 });
    changes.on('contact', (id) => this.#byId.drop(id));
    // A tool that is deleted or moved takes its credentials with it.
    changes.on('tool', () => this.#byId.clear()).on('reset', () => this.#byId.clear());
  }

  async require(organizationId: string, id: string): Promise<ContactRef> {
    const loaded = await this.#byId.get(id);
    if (loaded?.organizationId !== organizationId) throw notFound('contact');
    return loaded.contact;
  }

  async credential(target: ToolTarget, contactId: string): Promise<HeaderSet | null> {
    const credential = (await this.#byId.get(contactId))?.credentials.get(target.id);
    return credential?.origin === target.url.origin ? credential.headers : null;
  }
}

async function load(db: Database, keyring: Keyring, id: string): Promise<Loaded | null> {
  const row = await db.contact.findUnique({ where: { id }, include: { credentials: true } });
  if (!row) return null;
  return {
    organizationId: row.organizationId,
    contact: { id, sourceId: row.sourceId, name: row.name },
    credentials: new Map(
      row.credentials.map((credential) => [credential.toolId, openCredential(keyring, credential)]),
    ),
  };
}
