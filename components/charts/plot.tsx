'use client';

import { useFormatter } from 'next-intl';
import { Fragment, type ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { Swatch } from './swatch';
import { colorOf, type ChartProps, type Series } from './types';

const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--muted-foreground)', fontSize: 11 } };
const KINDS = {
  bars: { Frame: BarChart, cursor: { fill: 'var(--muted)' } },
  lines: { Frame: LineChart, cursor: { stroke: 'var(--border-strong)' } },
};

interface Datum<Point> {
  index: number;
  point: Point;
}

/** The drawing itself. Only `Chart` imports it, and late, because recharts is large. */
export default function Plot<Point>(chart: ChartProps<Point>): ReactNode {
  const { label, kind, points, series, tick, title, formatValue } = chart;
  const format = useFormatter();
  const { Frame, cursor } = KINDS[kind];
  const data = points.map((point, index): Datum<Point> => ({ index, point }));
  const valueAt = (index: number, { value }: Series<Point>): number | null => {
    const point = points[index];
    return point ? value(point) : null;
  };

  function details(point: Point | undefined): ReactNode {
    return (
      <output className="block">
        {point && (
          <span className="grid grid-cols-[auto_auto] gap-x-5 gap-y-0.5 rounded-md border bg-surface px-2.5 py-2 text-xs shadow-lg">
            <span className="col-span-2 font-medium">{title(point)}</span>
            {series.map((each) => {
              const value = each.value(point);
              return (
                <Fragment key={each.label}>
                  <Swatch {...each} />
                  <span className="text-right tabular-nums">
                    {value === null ? '–' : (formatValue?.(value) ?? format.number(value))}
                  </span>
                </Fragment>
              );
            })}
          </span>
        )}
      </output>
    );
  }

  function draw(each: Series<Point>): ReactNode {
    const color = colorOf(each);
    const common = { dataKey: ({ point }: Datum<Point>) => each.value(point), isAnimationActive: false };
    if (kind === 'bars')
      return <Bar key={each.label} {...common} stackId="all" fill={color} maxBarSize={36} />;
    return (
      <Line
        key={each.label}
        {...common}
        stroke={color}
        strokeWidth={1.5}
        activeDot={{ r: 3, strokeWidth: 0 }}
        // A value between two gaps has no line to show it.
        dot={({ cx, cy, index }) =>
          [-1, 0, 1].every((step) => (valueAt(index + step, each) === null) === (step !== 0)) && (
            <circle key={index} cx={cx} cy={cy} r={2.5} fill={color} />
          )
        }
      />
    );
  }

  return (
    <Frame
      responsive
      aria-label={label}
      data={data}
      barCategoryGap={points.length > 100 ? 0 : '16%'}
      margin={{ top: 10, right: 8, bottom: 0, left: 0 }}
      className="size-full tabular-nums [&_:focus:not(:focus-visible)]:outline-none"
    >
      <CartesianGrid vertical={false} stroke="var(--border)" />
      <XAxis
        {...AXIS}
        dataKey="index"
        height={26}
        tickMargin={6}
        minTickGap={28}
        interval="equidistantPreserveStart"
        tickFormatter={(index: number) => (points[index] ? tick(points[index]) : '')}
      />
      <YAxis
        {...AXIS}
        width="auto"
        tickCount={4}
        allowDecimals={false}
        niceTicks="snap125"
        tickFormatter={(value: number) =>
          formatValue?.(value) ?? format.number(value, { notation: 'compact' })
        }
      />
      <Tooltip
        isAnimationActive={false}
        filterNull={false}
        cursor={cursor}
        wrapperStyle={{ zIndex: 10 }}
        content={({ active, label: index }) => details(active ? points[Number(index)] : undefined)}
      />
      {series.map(draw)}
    </Frame>
  );
}
