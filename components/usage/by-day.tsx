'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Chart } from '@/components/charts/chart';
import { Figure } from '@/components/charts/figure';
import type { Series } from '@/components/charts/types';
import { Pending } from '@/components/console/pending';
import { Segmented } from '@/components/ui/segmented';
import { queries } from '@/lib/console/api';
import type { DayRange } from '@/lib/features/usage/days';
import type { Amounts } from '@/lib/features/usage/schemas';
import type { UsageParams } from './params';

type Shown = UsageParams['show'];

export function ByDay({
  range,
  shown,
  onShow,
}: {
  range: DayRange;
  shown: Shown;
  onShow: (shown: Shown) => void;
}): ReactNode {
  const t = useTranslations('usage');
  const format = useFormatter();
  const query = useQuery(queries.usage.get.queryOptions({ input: range, placeholderData: keepPreviousData }));
  const { data } = query;
  if (!data) return <Pending query={query} className="panel min-h-80" />;

  const series: Record<Shown, Series<Amounts>[]> = {
    calls: [
      { label: t('reads'), color: 'primary', value: (day) => day.reads },
      { label: t('writes'), color: 'secondary', value: (day) => day.writes },
    ],
    credits: [{ label: t('spent'), color: 'primary', value: (day) => day.credits }],
  };
  return (
    <section
      aria-label={t('byDay.title')}
      aria-busy={query.isPlaceholderData}
      className="panel flex min-w-0 flex-col gap-4 p-4"
    >
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <dl className="flex flex-wrap gap-x-8 gap-y-2">
          <Figure label={t('reads')} value={format.number(data.reads)} />
          <Figure label={t('writes')} value={format.number(data.writes)} />
          <Figure label={t('spent')} value={format.number(data.credits)} />
        </dl>
        <Segmented
          aria-label={t('byDay.show')}
          value={shown}
          onValueChange={onShow}
          options={[
            { value: 'calls', label: t('calls') },
            { value: 'credits', label: t('credits.title') },
          ]}
        />
      </div>
      <Chart
        kind="bars"
        label={t(`byDay.${shown}`)}
        empty={t(`byDay.empty.${shown}`)}
        points={data.days}
        series={series[shown]}
        tick={({ day }) => format.dateTime(new Date(day), { month: 'short', day: 'numeric' })}
        title={({ day }) => format.dateTime(new Date(day), { dateStyle: 'medium' })}
        className="min-h-56 flex-1"
      />
    </section>
  );
}
