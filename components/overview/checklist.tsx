'use client';

import { Check } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { Section } from '@/components/console/page';
import { useViewer } from '@/components/console/viewer';
import { useAddExample } from '@/components/tools/use-add-example';
import { Button, ButtonLink } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import type { Overview } from '@/lib/features/overview/schemas';
import { checklistCookie } from './checklist-cookie';

const YEAR_SECONDS = 365 * 24 * 3600;
const STEPS = ['example', 'model', 'server', 'chat'] as const;
const LINKS = { model: '/models?new=1', server: '/tools/new', chat: '/playground' };

export function Checklist({
  done,
  startsHidden,
}: Pick<Overview, 'done'> & { startsHidden: boolean }): ReactNode {
  const { organization } = useViewer();
  const router = useRouter();
  const [isHidden, setHidden] = useState(startsHidden);
  const t = useTranslations('overview.checklist');
  const example = useAddExample('plain');
  const open = STEPS.filter((step) => !done[step] || (step === 'example' && example.isAdding));
  // Whoever has done the rest has no need of the example.
  if (open.every((step) => step === 'example') || (isHidden && done.server)) return null;

  function hide(): void {
    document.cookie = `${checklistCookie(organization.id)}=1; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
    setHidden(true);
    // Going back would otherwise bring the page as it was loaded.
    router.refresh();
  }

  function action(step: (typeof STEPS)[number]): ReactNode {
    const variant = step === open[0] ? 'primary' : 'secondary';
    if (step !== 'example')
      return (
        <ButtonLink href={LINKS[step]} variant={variant}>
          {t(`${step}.action`)}
        </ButtonLink>
      );
    return (
      <Button variant={variant} loading={example.isAdding} onClick={example.add}>
        {t('example.action')}
      </Button>
    );
  }

  const progress = t('progress', { done: STEPS.length - open.length, total: STEPS.length });
  return (
    <Section
      title={t('title')}
      actions={
        <div className="flex items-center gap-2">
          <p className="text-xs text-muted-foreground">{progress}</p>
          {/* Who uses only the gateway or the API will never add a model. */}
          {done.server && (
            <Button variant="ghost" size="sm" onClick={hide}>
              {t('hide')}
            </Button>
          )}
        </div>
      }
    >
      <ol className="panel divide-y overflow-hidden">
        {STEPS.map((step, index) =>
          open.includes(step) ? (
            <li key={step} className={cn('flex gap-3.5 p-4', step === open[0] && 'bg-accent-soft/50 py-5')}>
              <span
                className={cn(
                  'grid size-5.5 shrink-0 place-items-center rounded-full border text-xs font-medium',
                  step === open[0]
                    ? 'border-accent-text text-accent-text'
                    : 'border-border-strong text-muted-foreground',
                )}
              >
                {index + 1}
              </span>
              <div className="flex flex-1 items-start justify-between gap-x-8 gap-y-3 max-sm:flex-col sm:items-center">
                <div className="max-w-xl">
                  <h3 className="text-base font-medium">{t(`${step}.title`)}</h3>
                  <p className="text-muted-foreground">{t(`${step}.description`)}</p>
                </div>
                {action(step)}
              </div>
            </li>
          ) : (
            <li key={step} className="flex items-center gap-3.5 px-4 py-2.5 text-muted-foreground">
              <span className="grid size-5.5 place-items-center rounded-full bg-success-soft text-success">
                <Check className="size-3.5 stroke-[2.5]" />
              </span>
              <h3 className="flex-1">{t(`${step}.title`)}</h3>
              <span className="text-xs">{t('done')}</span>
            </li>
          ),
        )}
      </ol>
    </Section>
  );
}
