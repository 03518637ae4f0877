import { ArrowLeft, ArrowRight, Ban, CircleAlert, CornerDownLeft } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { Fragment, memo, useState, type ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { CodeBlock } from '@/components/ui/code-block';
import { FIRST_ENTRIES } from './timeline';
import type { Entry, Report } from './types';

const LOOKS = {
  from_card: { Icon: ArrowRight, colour: 'text-accent-text' },
  to_card: { Icon: ArrowLeft, colour: 'text-muted-foreground' },
  answer: { Icon: CornerDownLeft, colour: 'text-muted-foreground' },
  error: { Icon: CornerDownLeft, colour: 'text-danger' },
  blocked: { Icon: Ban, colour: 'text-warning' },
  script_error: { Icon: CircleAlert, colour: 'text-danger' },
  ignored: { Icon: Ban, colour: 'text-danger' },
};

const EntryRow = memo(function EntryRow({ entry: { at, kind, label, text } }: { entry: Entry }): ReactNode {
  const t = useTranslations('cards.timeline');
  const format = useFormatter();
  const [isOpen, setOpen] = useState(false);
  const { Icon, colour } = LOOKS[kind];
  return (
    <li>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex min-h-7 w-full items-center gap-x-3 px-3 py-1 text-left text-xs -outline-offset-2 hover:bg-muted/50"
      >
        <span className={cn('flex shrink-0 items-center gap-1.5 sm:w-28', colour)}>
          <Icon className="size-3.5" />
          <span className="max-sm:sr-only">{t(`entry.${kind}`)}</span>
        </span>
        <span className="min-w-0 flex-1 truncate font-mono">{label}</span>
        <span className="shrink-0 text-muted-foreground tabular-nums">
          {format.number(at / 1000, {
            style: 'unit',
            unit: 'second',
            unitDisplay: 'narrow',
            minimumFractionDigits: 2,
            maximumFractionDigits: 2,
          })}
        </span>
      </button>
      {isOpen && <CodeBlock json text={text} className="mx-3 mt-1 mb-2 max-h-56" />}
    </li>
  );
});

export function EntryList({ report: { entries, dropped } }: { report: Report }): ReactNode {
  const t = useTranslations('cards.timeline');
  if (entries.length === 0) return <p className="px-3 py-2.5 text-muted-foreground">{t('noEntries')}</p>;
  return (
    // Reversed, so that the browser keeps it scrolled to the latest until the reader scrolls up.
    <div className="relative flex max-h-72 flex-col-reverse overflow-y-auto">
      <ol aria-label={t('entries')} className="py-1">
        {entries.map((entry, index) => (
          <Fragment key={entry.id}>
            {index === FIRST_ENTRIES && dropped > 0 && (
              <li className="px-3 py-1 text-xs text-muted-foreground">{t('dropped', { count: dropped })}</li>
            )}
            <EntryRow entry={entry} />
          </Fragment>
        ))}
      </ol>
    </div>
  );
}
