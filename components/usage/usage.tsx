'use client';

import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useQueryStates } from 'nuqs';
import type { ReactNode } from 'react';
import { Page } from '@/components/console/page';
import { Pending } from '@/components/console/pending';
import { useList } from '@/components/console/table/use-list';
import { useViewer } from '@/components/console/viewer';
import { Tabs } from '@/components/ui/tabs';
import { queries } from '@/lib/console/api';
import { ByDay } from './by-day';
import { CreditsCard } from './credits-card';
import { Ledger } from './ledger';
import { rangeIn, tabsFor, usageList, usageParsers } from './params';
import { RangePicker } from './range-picker';
import { Shares } from './shares';

function OwnCredits(): ReactNode {
  const { organization } = useViewer();
  const query = useQuery(queries.credits.get.queryOptions());
  const outlook = useQuery(queries.credits.outlook.queryOptions()).data;
  if (query.data) return <CreditsCard organization={organization} credits={query.data} outlook={outlook} />;
  return <Pending query={query} className="panel min-h-80" />;
}

export function Usage(): ReactNode {
  const t = useTranslations('usage');
  const tabs = tabsFor(useViewer().can('admin'));
  const list = useList(usageList);
  const [params, setParams] = useQueryStates(usageParsers);
  const range = rangeIn(params);

  return (
    <Page
      title={t('title')}
      description={t('description')}
      actions={
        <RangePicker
          params={params}
          onChange={(days) => {
            void setParams(days);
            list.move({ page: 1 });
          }}
        />
      }
    >
      <div className="grid gap-3 xl:grid-cols-[minmax(0,1fr)_19rem]">
        <ByDay range={range} shown={params.show} onShow={(show) => setParams({ show })} />
        <OwnCredits />
      </div>
      <Tabs
        label={t('breakdown')}
        value={tabs.includes(params.tab) ? params.tab : 'tools'}
        onValueChange={(tab) => {
          void setParams({ tab });
          list.clear();
        }}
        tabs={tabs.map((tab) => ({
          value: tab,
          label: t(`tabs.${tab}`),
          content: tab === 'ledger' ? <Ledger list={list} /> : <Shares kind={tab} range={range} />,
        }))}
      />
    </Page>
  );
}
