'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Section } from '@/components/console/page';
import { Pending } from '@/components/console/pending';
import { useViewer } from '@/components/console/viewer';
import { recentExecutionsInput } from '@/components/executions/list-params';
import { RecentExecutions } from '@/components/executions/recent-executions';
import { ButtonLink } from '@/components/ui/button';
import { queries } from '@/lib/console/api';
import { Activity } from './activity';
import { Attention } from './attention';
import { Checklist } from './checklist';
import { REFRESH_MS } from './period';

export function Overview({ hidesChecklist }: { hidesChecklist: boolean }): ReactNode {
  const t = useTranslations('overview.recent');
  const { can } = useViewer();
  const query = useQuery(queries.overview.get.queryOptions({ refetchInterval: REFRESH_MS }));
  const recent = useQuery(queries.executions.list.queryOptions({ input: recentExecutionsInput() }));
  if (!query.data) return <Pending query={query} className="panel" />;

  const { done, troubles, credits } = query.data;
  // On a new instance the checklist stands alone.
  const inUse = done.example || done.server || !!recent.data?.count || !can('admin');
  // What is wrong must not wait below the charts.
  const needsAttention = troubles.length > 0 || credits.level !== 'enough';
  const attention = <Attention troubles={troubles} credits={credits} />;
  return (
    <>
      {can('admin') && <Checklist done={done} startsHidden={hidesChecklist} />}
      {inUse && (
        <>
          {needsAttention && attention}
          <Activity />
          {!needsAttention && attention}
          <Section
            title={t('title')}
            actions={
              <ButtonLink href="/executions" variant="ghost" size="sm">
                {t('all')}
              </ButtonLink>
            }
          >
            <RecentExecutions />
          </Section>
        </>
      )}
    </>
  );
}
