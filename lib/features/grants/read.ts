import { unionOf } from '@/lib/oauth/scope';
import type { Prisma } from '@/lib/platform/database/generated/client';
import type { Keyring } from '@/lib/platform/keyring';
import { pageWindow, type Rows } from '../paging';
import type { Runtime } from '../runtime';
import type { PageInput } from '../schemas';
import type { Scope } from '../scope';
import { openEndpoint } from '../tools/store';
import type { Holder } from './holders';
import type { Connector, Grant } from './schemas';
import { openGrant } from './store';

/** What it takes to name the parties of a grant or a flow. */
export const WITH_PARTIES = {
  organization: { select: { name: true } },
  tool: { select: { displayName: true } },
  contact: { select: { name: true } },
  member: { select: { user: { select: { name: true } } } },
} as const;

type NamedGrant = Prisma.GrantGetPayload<{ include: typeof WITH_PARTIES }>;

function present(keyring: Keyring, row: NamedGrant): Grant {
  const { authority, tokens } = openGrant(keyring, row);
  const { contact, member, organization, expiresAt } = row;
  const hasRunOut = !tokens.refreshToken && expiresAt !== null && expiresAt < new Date();
  const problem =
    row.refusal ?? (hasRunOut ? 'Its token has run out, and the provider gave no way to renew it.' : null);
  return {
    id: row.id,
    tool: { id: row.toolId, name: row.tool.displayName },
    holder: {
      id: row.holderId,
      kind: contact ? 'contact' : member ? 'member' : 'organization',
      name: (contact ?? member?.user ?? organization).name,
    },
    status: problem ? 'needs_reconnecting' : row.wantedScope === null ? 'active' : 'needs_scope',
    problem,
    scopes: unionOf(row.scope),
    wantedScopes: unionOf(row.wantedScope),
    issuer: authority.server.issuer,
    canRefresh: tokens.refreshToken !== null,
    expiresAt: expiresAt?.toISOString() ?? null,
    refreshedAt: row.refreshedAt.toISOString(),
    createdAt: row.createdAt.toISOString(),
  };
}

export async function getGrant({ db, keyring }: Runtime, holder: Holder): Promise<Grant> {
  return present(keyring, await db.grant.findFirstOrThrow({ where: holder, include: WITH_PARTIES }));
}

async function listGrants(
  { runtime, organizationId }: Scope,
  of: Prisma.GrantWhereInput,
  page: PageInput,
): Promise<Rows<Grant>> {
  const { longReads: db, keyring } = runtime;
  const where = { ...of, organizationId };
  const rows = await db.grant.findMany({
    where,
    include: WITH_PARTIES,
    orderBy: { id: 'desc' },
    ...pageWindow(page),
  });
  return { count: await db.grant.count({ where }), results: rows.map((row) => present(keyring, row)) };
}

export async function listToolGrants(scope: Scope, input: PageInput & { id: string }): Promise<Rows<Grant>> {
  const { id } = await scope.runtime.targets.require(scope.organizationId, input.id);
  return listGrants(scope, { toolId: id }, input);
}

export async function listContactGrants(
  scope: Scope,
  input: PageInput & { id: string },
): Promise<Rows<Grant>> {
  const { id } = await scope.runtime.contacts.require(scope.organizationId, input.id);
  return listGrants(scope, { contactId: id }, input);
}

/** The tools that this person can connect. One that is switched off is listed while they hold a grant for it. */
async function listConnectors(
  { runtime: { db, keyring }, organizationId }: Scope,
  authSubject: 'contact' | 'member',
  holderId: string,
  input: PageInput,
): Promise<Rows<Connector>> {
  const isOffered = [{ isActive: true }, { grants: { some: { holderId } } }];
  const where = {
    organizationId,
    authSubject,
    OR: isOffered,
  };
  const tools = await db.tool.findMany({
    where,
    select: {
      id: true,
      displayName: true,
      description: true,
      sealedUrl: true,
      sealedHeaders: true,
      grants: { where: { holderId }, include: WITH_PARTIES },
    },
    orderBy: [{ displayName: 'asc' }, { id: 'asc' }],
    ...pageWindow(input),
  });
  const results = tools.map(({ grants: [grant], ...tool }) => ({
    toolId: tool.id,
    name: tool.displayName,
    description: tool.description,
    origin: openEndpoint(keyring, tool).url.origin,
    grant: grant ? present(keyring, grant) : null,
  }));
  return { count: await db.tool.count({ where }), results };
}

export async function listOwnConnectors(scope: Scope, input: PageInput): Promise<Rows<Connector>> {
  const { memberId } = scope.actor;
  return memberId ? listConnectors(scope, 'member', memberId, input) : { count: 0, results: [] };
}

export async function listContactConnectors(
  scope: Scope,
  input: PageInput & { id: string },
): Promise<Rows<Connector>> {
  const { id } = await scope.runtime.contacts.require(scope.organizationId, input.id);
  return listConnectors(scope, 'contact', id, input);
}
