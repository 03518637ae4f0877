'use client';

import { useFormatter, useTranslations } from 'next-intl';
import { Popover } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { FilterChip } from '@/components/console/table/filter';
import { Button } from '@/components/ui/button';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { PopoverPanel } from '@/components/ui/popover-panel';
import { Segmented } from '@/components/ui/segmented';
import { daysIn, MAX_DAYS, type DayRange } from '@/lib/features/usage/days';
import { PRESETS, rangeIn, type UsageParams } from './params';

const ENDS = ['from', 'to'] as const;

function RangeForm({ initial, onPick }: { initial: DayRange; onPick: (range: DayRange) => void }): ReactNode {
  const t = useTranslations('usage.range');
  const [range, setRange] = useState(initial);
  const length = daysIn(range);
  const problem = length < 1 ? t('backwards') : length > MAX_DAYS ? t('tooLong', { days: MAX_DAYS }) : null;
  return (
    <form
      className="grid grid-cols-2 gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (!problem) onPick(range);
      }}
    >
      {ENDS.map((end) => (
        <Field key={end} label={t(end)}>
          <Input
            required
            type="date"
            min="2000-01-01"
            max="2999-12-31"
            value={range[end]}
            onChange={({ target }) => setRange({ ...range, [end]: target.value })}
          />
        </Field>
      ))}
      <div className="col-span-2 flex items-center justify-between gap-3">
        <output className={problem ? 'text-xs text-danger' : 'text-xs text-muted-foreground'}>
          {problem ?? t('zone')}
        </output>
        <Button type="submit" variant="primary" size="sm">
          {t('apply')}
        </Button>
      </div>
    </form>
  );
}

export function RangePicker({
  params,
  onChange,
}: {
  params: UsageParams;
  onChange: (range: { days: UsageParams['days'] | null; from: string | null; to: string | null }) => void;
}): ReactNode {
  const t = useTranslations('usage.range');
  const format = useFormatter();
  const [isOpen, setOpen] = useState(false);
  const range = rangeIn(params);
  const isCustom = !!(params.from ?? params.to);
  const [from = '', to = ''] = ENDS.map((end) =>
    format.dateTime(new Date(range[end]), { dateStyle: 'short' }),
  );
  return (
    <>
      <Segmented
        aria-label={t('presets')}
        value={isCustom ? '' : String(params.days)}
        onValueChange={(days) =>
          onChange({ days: Number(days) as UsageParams['days'], from: null, to: null })
        }
        options={PRESETS.map((days) => ({ value: String(days), label: t('lastDays', { days }) }))}
      />
      <Popover.Root open={isOpen} onOpenChange={setOpen}>
        <FilterChip label={t('custom')} chosen={isCustom ? t('between', { from, to }) : null}>
          <Popover.Trigger aria-label={t('custom')} className="absolute inset-0 outline-none" />
        </FilterChip>
        <PopoverPanel label={t('custom')} align="end" className="p-3">
          <RangeForm
            initial={range}
            onPick={(picked) => {
              onChange({ days: null, ...picked });
              setOpen(false);
            }}
          />
        </PopoverPanel>
      </Popover.Root>
    </>
  );
}
