import { Fragment, type ReactNode } from 'react';

/** Labels beside their values. Falsy entries are left out. */
export function Facts({
  items,
}: {
  items: ({ label: string; value: ReactNode } | false | null | '')[];
}): ReactNode {
  return (
    <dl className="grid grid-cols-[6rem_minmax(0,1fr)] items-baseline gap-x-4 gap-y-2">
      {items
        .filter((item) => !!item)
        .map(({ label, value }) => (
          <Fragment key={label}>
            <dt className="text-muted-foreground">{label}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
