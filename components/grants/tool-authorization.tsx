'use client';

import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Card } from '@/components/console/settings-card';
import { useViewer } from '@/components/console/viewer';
import { Button, ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Link } from '@/components/ui/link';
import { Skeleton } from '@/components/ui/skeleton';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { queries } from '@/lib/console/api';
import type { Grant } from '@/lib/features/grants/schemas';
import type { Tool } from '@/lib/features/tools/schemas';
import { AuthorizeButton } from './authorize-button';
import { DisconnectButton } from './disconnect-button';
import { GrantList, GrantRow, GrantStatus } from './grant-row';
import { ProviderFacts } from './provider-facts';

function Provider({ tool, grant }: { tool: Tool; grant: Grant | null }): ReactNode {
  const common = useTranslations('common');
  const messageOf = useErrorMessage();
  const client = useQueryClient();
  const input = { id: tool.id };
  const { plan } = queries.grants;
  // It asks the server, so it is repeated only on request and when the tool changes.
  const query = useQuery(
    plan.queryOptions({
      input,
      queryKey: [...plan.queryKey({ input }), tool.updatedAt],
      refetchOnWindowFocus: false,
      refetchOnReconnect: false,
      meta: { manual: true },
    }),
  );
  const reread = (): unknown =>
    Promise.all([query.refetch(), client.invalidateQueries({ queryKey: queries.tools.get.key({ input }) })]);

  if (query.data) return <ProviderFacts tool={tool} plan={query.data} grant={grant} onChange={reread} />;
  if (!query.isError) return <Skeleton className="h-19" />;
  const retry = (
    <Button size="sm" loading={query.isFetching} onClick={reread}>
      {common('retry')}
    </Button>
  );
  // Contacts may bring keys instead, so for their tools this need not be a fault.
  return (
    <Callout tone={tool.authSubject === 'contact' ? 'neutral' : 'warning'} action={retry}>
      {messageOf(query.error)}
    </Callout>
  );
}

function holderName({ holder }: Grant): ReactNode {
  if (holder.kind !== 'contact') return holder.name;
  return (
    <Link href={`/contacts/${holder.id}`} className="rounded-sm hover:underline">
      {holder.name}
    </Link>
  );
}

function AuthorizationCard({ tool }: { tool: Tool }): ReactNode {
  const t = useTranslations('grants.tool');
  const { id, authSubject } = tool;
  const [page, setPage] = useState(1);
  const grants = useQuery(
    queries.grants.ofTool.queryOptions({
      input: { id, page, pageSize: 10 },
      placeholderData: keepPreviousData,
    }),
  );
  const isShared = authSubject === 'shared';
  const own = (isShared && grants.data?.results.find(({ holder }) => holder.kind === 'organization')) || null;
  const count = grants.data?.count ?? tool.grantCount;
  const isNeeded = tool.status === 'needs_authorization';
  const usesOAuth = isNeeded || count > 0;

  const actions = isShared ? (
    <>
      {own && <DisconnectButton grant={own} />}
      <AuthorizeButton
        toolId={id}
        grant={own}
        size="sm"
        variant={(own ? own.status !== 'active' : isNeeded) ? 'primary' : 'secondary'}
      >
        {t(own ? 'authorizeAgain' : 'authorize')}
      </AuthorizeButton>
    </>
  ) : (
    <ButtonLink size="sm" href={authSubject === 'contact' ? '/contacts' : '/connectors'}>
      {t(`open.${authSubject}`)}
    </ButtonLink>
  );

  return (
    <Card
      title={t('title')}
      description={t(`description.${authSubject}`)}
      note={isShared ? !own && t(usesOAuth ? 'sharedNote' : 'onlyForOAuth') : t('count', { count })}
      actions={actions}
    >
      {isShared &&
        usesOAuth &&
        (grants.data ? <GrantStatus grant={own} /> : <Skeleton className="h-5 w-32" />)}
      {(usesOAuth || !isShared) && <Provider tool={tool} grant={own} />}
      {count > (own ? 1 : 0) && grants.data && (
        <GrantList label={t('holders')} query={grants} page={page} onPage={setPage} empty={null}>
          {(grant) =>
            grant !== own && (
              <GrantRow key={grant.id} title={holderName(grant)} grant={grant}>
                <DisconnectButton grant={grant} />
              </GrantRow>
            )
          }
        </GrantList>
      )}
    </Card>
  );
}

/** The tool page's card for OAuth. Only admins see it. */
export function ToolAuthorization({ tool }: { tool: Tool }): ReactNode {
  return useViewer().can('admin') && <AuthorizationCard tool={tool} />;
}
