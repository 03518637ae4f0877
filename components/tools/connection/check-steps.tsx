import { Circle, CircleCheck, CircleMinus, CircleX, KeyRound } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { Spinner } from '@/components/ui/spinner';
import type { ValidationEvent } from '@/lib/features/tools/schemas';
import type { Steps } from './use-check';

const ORDER = ['resolve', 'tls', 'protocol', 'auth', 'catalog'] as const satisfies ValidationEvent['step'][];

const MARKS = {
  waiting: <Circle className="text-border-strong" />,
  running: <Spinner className="text-accent-text" />,
  passed: <CircleCheck className="text-success" />,
  skipped: <CircleMinus className="text-muted-foreground" />,
  needs_authorization: <KeyRound className="text-accent-text" />,
  failed: <CircleX className="text-danger" />,
};

function Finding({ event }: { event: ValidationEvent }): ReactNode {
  const t = useTranslations('tools.connection');
  const { step, state, detail = '', serverToolCount = 0, destructiveCount = 0 } = event;
  if (step === 'tls' && state === 'skipped') return t('found.plainHttp');
  if (state !== 'passed') return t(`states.${state}`);
  return t(`found.${step}`, { detail, count: serverToolCount, destructive: destructiveCount });
}

export function CheckSteps({ steps }: { steps: Steps }): ReactNode {
  const t = useTranslations('tools.connection');
  const awaitsSignIn = steps.auth?.state === 'needs_authorization';
  return (
    <ol aria-label={t('check')} aria-live="polite" className="flex flex-col gap-2 px-3 py-3">
      {ORDER.map((step) => {
        // A check that ends at a sign-in leaves the other steps open.
        const isLeftOpen = awaitsSignIn && (steps[step]?.state ?? 'running') === 'running';
        const event = isLeftOpen ? undefined : steps[step];
        return (
          <li key={step} className="flex items-center gap-2.5">
            {MARKS[event?.state ?? (isLeftOpen ? 'skipped' : 'waiting')]}
            <span className={cn('shrink-0', !event && 'text-muted-foreground')}>
              {t(`steps.${step}`)}
            </span>{' '}
            <span
              className={cn(
                'min-w-0 flex-1 truncate text-right text-xs',
                event?.state === 'failed' ? 'text-danger' : 'text-muted-foreground',
              )}
            >
              {event && <Finding event={event} />}
              {isLeftOpen && t('states.skipped')}
            </span>
          </li>
        );
      })}
    </ol>
  );
}
