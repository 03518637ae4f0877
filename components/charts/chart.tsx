'use client';

import { useFormatter } from 'next-intl';
import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { Skeleton } from '@/components/ui/skeleton';
import type PlotOfPoints from './plot';
import { Swatch } from './swatch';
import type { ChartProps } from './types';

const Plot = dynamic(() => import('./plot'), {
  ssr: false,
  loading: () => <Skeleton className="h-full opacity-50" />,
}) as typeof PlotOfPoints;

/** The same figures for a screen reader, without the points at which nothing happened. */
function Figures<Point>({ label, points, series, title, formatValue }: ChartProps<Point>): ReactNode {
  const format = useFormatter();
  const show = (value: number): string => formatValue?.(value) ?? format.number(value);
  return (
    <div className="sr-only">
      <table aria-label={label}>
        <thead>
          <tr>
            <td aria-hidden />
            {series.map((each) => (
              <th key={each.label} scope="col">
                {each.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {points.map((point, index) => (
            <tr key={index}>
              <th scope="row">{title(point)}</th>
              {series.map((each) => (
                <td key={each.label}>{show(each.value(point) ?? 0)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Values over time. `empty` is said instead when there are none, and `className` gives the height. */
export function Chart<Point>({
  empty,
  className,
  ...chart
}: ChartProps<Point> & { empty: string; className: string }): ReactNode {
  const eventful = chart.points.filter((point) => chart.series.some(({ value }) => value(point)));
  if (eventful.length === 0)
    return (
      <p
        className={cn(
          'grid place-items-center rounded-md border border-dashed px-4 text-center text-muted-foreground',
          className,
        )}
      >
        {empty}
      </p>
    );
  return (
    <div className={cn('relative flex flex-col gap-1.5', className)}>
      <div className="relative flex-1 *:absolute! *:inset-0">
        <Plot {...chart} />
      </div>
      <div aria-hidden className="flex flex-wrap gap-x-4 text-xs">
        {chart.series.map((each) => (
          <Swatch key={each.label} {...each} />
        ))}
      </div>
      <Figures {...chart} points={eventful} />
    </div>
  );
}
