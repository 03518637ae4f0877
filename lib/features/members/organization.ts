import type { Scope } from '../scope';
import { oidcProviderOf } from './oidc';
import type { Organization, UpdateOrganizationInput, Viewer } from './schemas';

export function getOrganization({ runtime, organizationId }: Scope): Promise<Organization> {
  return runtime.db.organization.findUniqueOrThrow({ where: { id: organizationId } });
}

export async function updateOrganization(
  { runtime, organizationId, commit }: Scope,
  data: UpdateOrganizationInput,
): Promise<Organization> {
  const updated = await commit(organizationId, (tx) =>
    tx.organization.update({ where: { id: organizationId }, data }),
  );
  runtime.changes.emit('organization', organizationId);
  return updated;
}

export async function getViewer(scope: Scope): Promise<Viewer> {
  const { id, name, role, isOperator, userId } = scope.actor;
  const organization = await getOrganization(scope);
  const user = userId
    ? await scope.runtime.db.user.findUnique({
        where: { id: userId },
        include: {
          oidcAccounts: true,
          memberships: { select: { organization: true }, orderBy: { id: 'asc' } },
        },
      })
    : null;
  const organizations = user?.memberships.map((membership) => membership.organization) ?? [organization];
  const provider = oidcProviderOf(scope.runtime.settings);
  const isLinked = user?.oidcAccounts.some(({ issuer }) => issuer === provider?.issuer) ?? false;
  return {
    id,
    name,
    role,
    isOperator,
    email: user?.email ?? null,
    hasPassword: !!user?.passwordHash,
    singleSignOn: provider && { name: provider.name, isLinked },
    organization,
    organizations,
  };
}
