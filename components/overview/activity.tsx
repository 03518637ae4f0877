'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { Chart } from '@/components/charts/chart';
import { Figure } from '@/components/charts/figure';
import type { ChartProps } from '@/components/charts/types';
import { LoadFailure } from '@/components/console/load-failure';
import { Section } from '@/components/console/page';
import { Segmented } from '@/components/ui/segmented';
import { Skeleton } from '@/components/ui/skeleton';
import { useHydrated } from '@/components/ui/use-hydrated';
import { queries } from '@/lib/console/api';
import type { Activity as Data } from '@/lib/features/overview/schemas';
import { parseAsPeriod, PERIODS, REFRESH_MS } from './period';

type Step = Data['steps'][number];

interface Panel extends Pick<ChartProps<Step>, 'kind' | 'series' | 'formatValue'> {
  name: 'calls' | 'errors' | 'latency';
  value: string;
  aside?: string;
}

/** Days are those of UTC, as on the Usage page. Hours are the reader's own. */
function useStepNames(stepHours: number): Pick<ChartProps<Step>, 'tick' | 'title'> {
  const format = useFormatter();
  const isLocal = useHydrated() && stepHours < 24;
  const timeZone = isLocal ? Intl.DateTimeFormat().resolvedOptions().timeZone : 'UTC';
  const day = { month: 'short', day: 'numeric', timeZone } as const;
  const time = { hour: 'numeric', minute: 'numeric', timeZone } as const;
  return {
    tick: ({ start }) => format.dateTime(new Date(start), stepHours === 1 ? time : day),
    title: ({ start }) => format.dateTime(new Date(start), stepHours < 24 ? { ...day, ...time } : day),
  };
}

function Panels({ data }: { data: Data }): ReactNode {
  const t = useTranslations('overview.activity');
  const common = useTranslations('common');
  const format = useFormatter();
  const names = useStepNames(data.stepHours);
  const duration = (ms: number): string =>
    ms < 1000 ? common('milliseconds', { value: ms }) : common('seconds', { value: ms / 1000 });
  const errors = data.toolErrors + data.failed + data.refused;

  const panels: Panel[] = [
    {
      name: 'calls',
      kind: 'bars',
      value: format.number(data.calls),
      series: [{ label: t('calls.all'), color: 'primary', value: (step) => step.calls }],
    },
    {
      name: 'errors',
      kind: 'bars',
      value: format.number(errors),
      aside: errors > 0 ? t('errors.share', { share: errors / data.calls }) : undefined,
      series: [
        { label: t('errors.failed'), color: 'danger', value: (step) => step.failed },
        { label: t('errors.toolErrors'), color: 'warning', value: (step) => step.toolErrors },
        { label: t('errors.refused'), color: 'neutral', value: (step) => step.refused },
      ],
    },
    {
      name: 'latency',
      kind: 'lines',
      value: data.medianMs === null ? '–' : duration(data.medianMs),
      aside: data.p95Ms === null ? undefined : t('latency.tail', { duration: duration(data.p95Ms) }),
      formatValue: duration,
      series: [
        { label: t('latency.median'), color: 'primary', value: (step) => step.medianMs },
        { label: t('latency.p95'), color: 'secondary', value: (step) => step.p95Ms },
      ],
    },
  ];
  return panels.map(({ name, value, aside, ...chart }) => (
    <div key={name} className="panel flex min-w-0 flex-col gap-3 p-4">
      <dl>
        <Figure label={t(`${name}.title`)} value={value} aside={aside} />
      </dl>
      <Chart
        {...chart}
        {...names}
        label={t(`${name}.chart`)}
        empty={t(`${name}.empty`)}
        points={data.steps}
        className="h-44"
      />
    </div>
  ));
}

export function Activity(): ReactNode {
  const t = useTranslations('overview.activity');
  const [period, setPeriod] = useQueryState('period', parseAsPeriod);
  const query = useQuery(
    queries.overview.activity.queryOptions({
      input: { period },
      placeholderData: keepPreviousData,
      refetchInterval: REFRESH_MS,
    }),
  );

  function body(): ReactNode {
    if (query.data) return <Panels data={query.data} />;
    return (
      <div className="col-span-full">
        {query.isError ? <LoadFailure query={query} /> : <Skeleton className="h-68" />}
      </div>
    );
  }

  const choice = (
    <Segmented
      aria-label={t('period')}
      value={period}
      onValueChange={setPeriod}
      options={PERIODS.map((value) => ({ value, label: t(`periods.${value}`) }))}
    />
  );
  return (
    <Section title={t('title')} actions={choice}>
      <div aria-busy={query.isPlaceholderData} className="grid gap-3 lg:grid-cols-3">
        {body()}
      </div>
    </Section>
  );
}
