'use client';

import { useFormatter, useNow, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useHydrated } from './use-hydrated';

interface TimeProps {
  /** An ISO timestamp. */
  value: string;
  className?: string;
}

function useFullTime(value: string): string {
  const format = useFormatter();
  const timeZone = useHydrated() ? Intl.DateTimeFormat().resolvedOptions().timeZone : 'UTC';
  return format.dateTime(new Date(value), { dateStyle: 'medium', timeStyle: 'long', timeZone });
}

export function DateTime({ value, className }: TimeProps): ReactNode {
  return (
    <time dateTime={value} className={className} suppressHydrationWarning>
      {useFullTime(value)}
    </time>
  );
}

export function RelativeTime({ value, className }: TimeProps): ReactNode {
  const t = useTranslations('common');
  const format = useFormatter();
  const now = useNow({ updateInterval: 30_000 });
  const date = new Date(value);
  return (
    <time dateTime={value} title={useFullTime(value)} className={className} suppressHydrationWarning>
      {now.getTime() - date.getTime() < 60_000 ? t('justNow') : format.relativeTime(date, now)}
    </time>
  );
}

export function Duration({ ms }: { ms: number }): ReactNode {
  const t = useTranslations('common');
  return (
    <span className="whitespace-nowrap tabular-nums">
      {ms < 1000 ? t('milliseconds', { value: ms }) : t('seconds', { value: ms / 1000 })}
    </span>
  );
}
