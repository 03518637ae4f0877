'use client';

import { useFormatter, useTranslations } from 'next-intl';
import { Popover } from 'radix-ui';
import type { ReactNode } from 'react';
import { FilterChip } from '@/components/console/table/filter';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { PopoverPanel } from '@/components/ui/popover-panel';
import { useHydrated } from '@/components/ui/use-hydrated';
import { dayOf, endOf, startOf, startOfLastDays } from './local-day';

interface Span {
  from: string | null;
  to: string | null;
}

const ENDS = [
  ['from', startOf],
  ['to', endOf],
] as const;

export function DateFilter({
  span,
  onChange,
}: {
  span: Span;
  onChange: (span: Partial<Span>) => void;
}): ReactNode {
  const t = useTranslations('executions.dates');
  const format = useFormatter();
  const hydrated = useHydrated();
  const show = (moment: string): string =>
    format.dateTime(new Date(dayOf(moment)), { month: 'short', day: 'numeric', timeZone: 'UTC' });

  function summary({ from, to }: Span): string | undefined {
    if (from && to) return t('between', { from: show(from), to: show(to) });
    if (from) return t('since', { day: show(from) });
    return to ? t('until', { day: show(to) }) : undefined;
  }

  return (
    <Popover.Root>
      <FilterChip label={t('label')} chosen={hydrated ? summary(span) : undefined}>
        <Popover.Trigger aria-label={t('label')} className="absolute inset-0 outline-none" />
      </FilterChip>
      <PopoverPanel label={t('label')} className="grid grid-cols-2 gap-3 p-3">
        <div className="col-span-2 flex gap-1.5 *:flex-1">
          {[1, 7, 30, null].map((count) => (
            <Popover.Close key={count} asChild>
              <Button
                size="sm"
                onClick={() => onChange({ from: count ? startOfLastDays(count) : null, to: null })}
              >
                {count ? t('lastDays', { count }) : t('any')}
              </Button>
            </Popover.Close>
          ))}
        </div>
        {ENDS.map(([end, toMoment]) => (
          <Field key={end} label={t(end)}>
            <Input
              type="date"
              min="2000-01-01"
              max="2999-12-31"
              defaultValue={span[end] ? dayOf(span[end]) : ''}
              // A year is out of range while it is half typed.
              onChange={({ target }) =>
                onChange({ [end]: target.value && target.validity.valid ? toMoment(target.value) : null })
              }
            />
          </Field>
        ))}
      </PopoverPanel>
    </Popover.Root>
  );
}
