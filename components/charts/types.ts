export interface Series<Point> {
  label: string;
  color: 'primary' | 'secondary' | 'warning' | 'danger' | 'neutral';
  /** Null leaves a gap. */
  value: (point: Point) => number | null;
}

export interface ChartProps<Point> {
  label: string;
  /** Bars are stacked. */
  kind: 'bars' | 'lines';
  points: Point[];
  series: Series<Point>[];
  /** What a point is called: in short under the axis, and in full elsewhere. */
  tick: (point: Point) => string;
  title: (point: Point) => string;
  /** For values that have a unit. */
  formatValue?: (value: number) => string;
}

export const colorOf = ({ color }: Pick<Series<never>, 'color'>): string => `var(--chart-${color})`;
