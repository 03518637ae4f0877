import { skipToken, useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Facts } from '@/components/console/facts';
import { Card } from '@/components/console/settings-card';
import { ToolAuthorization } from '@/components/grants/tool-authorization';
import { ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Skeleton } from '@/components/ui/skeleton';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { queries } from '@/lib/console/api';
import type { Tool } from '@/lib/features/tools/schemas';

function RegistryCard({ tool: { id, registryId } }: { tool: Tool }): ReactNode {
  const t = useTranslations('tools.registry');
  const registry = useTranslations('registry');
  const messageOf = useErrorMessage();
  const { data: entry, error } = useQuery(
    queries.registry.get.queryOptions({ input: registryId ? { id: registryId } : skipToken }),
  );
  const link = (
    <ButtonLink size="sm" href={registryId ? `/registry?id=${registryId}` : `/registry?new=1&tool=${id}`}>
      {t(registryId ? 'open' : 'add')}
    </ButtonLink>
  );
  return (
    <Card title={registry('one')} description={t(registryId ? 'matches' : 'none')} actions={link}>
      {entry && (
        <Facts
          items={[
            { label: registry('name'), value: entry.name },
            { label: registry('authType'), value: registry(`authTypes.${entry.authType}`) },
            entry.oauthClientId && { label: registry('form.clientId'), value: entry.oauthClientId },
            entry.cspAllowedOrigins.length > 0 && {
              label: registry('cardOrigins'),
              value: entry.cspAllowedOrigins.map((origin) => <p key={origin}>{origin}</p>),
            },
          ]}
        />
      )}
      {registryId &&
        !entry &&
        (error ? <Callout tone="danger">{messageOf(error)}</Callout> : <Skeleton className="h-12" />)}
    </Card>
  );
}

export function Authorization({ tool }: { tool: Tool }): ReactNode {
  return (
    <div className="flex max-w-3xl flex-col gap-5">
      <ToolAuthorization tool={tool} />
      <RegistryCard tool={tool} />
    </div>
  );
}
