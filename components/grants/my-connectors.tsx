'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Cable } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { useViewer } from '@/components/console/viewer';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { queries } from '@/lib/console/api';
import { AuthorizeButton } from './authorize-button';
import { DisconnectButton } from './disconnect-button';
import { GrantList, GrantRow } from './grant-row';

export function MyConnectors(): ReactNode {
  const t = useTranslations('grants.connectors');
  const isAdmin = useViewer().can('admin');
  const [page, setPage] = useState(1);
  const query = useQuery(
    queries.grants.connectors.queryOptions({ input: { page }, placeholderData: keepPreviousData }),
  );
  const empty = (
    <EmptyState icon={<Cable />} title={t('emptyTitle')} description={t(isAdmin ? 'emptyForAdmin' : 'empty')}>
      {isAdmin && <ButtonLink href="/tools/new">{t('addTool')}</ButtonLink>}
    </EmptyState>
  );

  return (
    <Page narrow title={t('title')} description={t('description')}>
      <GrantList label={t('title')} query={query} page={page} onPage={setPage} empty={empty}>
        {({ toolId, name, description, origin, grant }) => (
          <GrantRow
            key={toolId}
            title={name}
            aside={new URL(origin).host}
            description={description}
            grant={grant}
          >
            {grant && <DisconnectButton grant={grant} isOwn />}
            {grant?.status !== 'active' && (
              <AuthorizeButton
                toolId={toolId}
                grant={grant}
                variant="primary"
                size="sm"
                aria-label={t(grant ? 'reconnectLabel' : 'connectLabel', { tool: name })}
              >
                {t(grant ? 'reconnect' : 'connect')}
              </AuthorizeButton>
            )}
          </GrantRow>
        )}
      </GrantList>
    </Page>
  );
}
