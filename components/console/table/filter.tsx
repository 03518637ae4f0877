'use client';

import { ChevronDown } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';

/** The look of a filter. Its child is the real control, laid invisibly over it. */
export function FilterChip({
  label,
  chosen,
  children,
}: {
  label: string;
  chosen?: string | null;
  children: ReactNode;
}): ReactNode {
  return (
    <div
      className={cn(
        'relative flex h-8 max-w-60 items-center gap-1.5 rounded-md border border-border-strong pr-2 pl-2.5 outline-accent-text hover:bg-muted has-focus-visible:outline-2',
        chosen ? 'bg-surface shadow-xs' : 'border-dashed',
      )}
    >
      <span aria-hidden className="flex min-w-0 gap-1.5">
        <span className="shrink-0 text-muted-foreground">{label}</span>
        {chosen && <span className="truncate font-medium">{chosen}</span>}
      </span>
      <ChevronDown className="size-3.5 text-muted-foreground" />
      {children}
    </div>
  );
}

interface FilterProps<Value extends string> {
  label: string;
  value: Value | null;
  onChange: (value: Value | null) => void;
  /** Undefined while they load. */
  options: readonly { value: Value; label: string }[] | undefined;
}

/** A native select, which brings the keyboard and the phone's own picker. */
export function Filter<Value extends string>({
  label,
  value,
  onChange,
  options,
}: FilterProps<Value>): ReactNode {
  const t = useTranslations('common.table');
  const chosen = options?.find((option) => option.value === value);
  return (
    <FilterChip label={label} chosen={chosen?.label ?? (value && !options ? '…' : value)}>
      <select
        aria-label={label}
        value={value ?? ''}
        onChange={(event) => onChange((event.target.value as Value) || null)}
        className="absolute inset-0 w-full cursor-pointer bg-surface opacity-0 pointer-coarse:text-lg"
      >
        <option value="">{t('all')}</option>
        {value && !chosen && <option>{value}</option>}
        {options?.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </FilterChip>
  );
}
