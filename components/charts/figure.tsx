import type { ReactNode } from 'react';

/** A headline number, for a `dl`. */
export function Figure({ label, value, aside }: { label: string; value: string; aside?: string }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-muted-foreground">{label}</dt>
      <dd className="flex flex-wrap items-baseline gap-x-2">
        <span className="text-2xl font-semibold tabular-nums">{value}</span>{' '}
        {aside && <span className="text-muted-foreground">{aside}</span>}
      </dd>
    </div>
  );
}
