import { ChevronRight, Stethoscope } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button, ButtonLink } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import type { CardCall } from '../types';
import { EntryList } from './entry-list';
import { FindingList } from './finding-list';
import type { Report } from './types';

function Verdict({ report: { findings, isSettled } }: { report: Report }): ReactNode {
  const t = useTranslations('cards.timeline');
  const failures = findings.filter(({ level }) => level === 'failure').length;
  const warnings = findings.length - failures;
  return (
    <>
      {failures > 0 && <Badge tone="danger">{t('failures', { count: failures })}</Badge>}
      {warnings > 0 && <Badge tone="warning">{t('warnings', { count: warnings })}</Badge>}
      {(!isSettled || findings.length === 0) && (
        <span className="font-normal">{t(isSettled ? 'clean' : 'watching')}</span>
      )}
    </>
  );
}

export interface Disclosure {
  isOpen: boolean;
  setOpen: (isOpen: boolean) => void;
}

interface TimelinePanelProps extends Disclosure {
  call: CardCall;
  report: Report;
  actionFor?: (origin: string) => ReactNode;
}

/** Below the card and not over it, so that each click in the card can be watched as it happens. */
export function TimelinePanel({ call, report, isOpen, setOpen, actionFor }: TimelinePanelProps): ReactNode {
  const t = useTranslations('cards.timeline');
  const hasFindings = report.findings.length > 0;
  const doctor =
    call.toolId && `/doctor?${new URLSearchParams({ toolId: call.toolId, call: call.serverToolName })}`;
  return (
    // The conversation around it is a live region, and a busy card would never let a screen reader rest.
    <div aria-live="off" className="flex flex-col gap-1">
      <div className="flex flex-wrap items-center justify-between gap-x-2">
        <Button
          variant="ghost"
          size="sm"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="gap-2 px-1.5 text-xs"
        >
          <ChevronRight className={cn('-mr-1 transition-transform', isOpen && 'rotate-90')} />
          {t('title')}
          <Verdict report={report} />
        </Button>
        {doctor && (isOpen || hasFindings) && (
          <ButtonLink variant="ghost" size="sm" href={doctor} prefetch={false} className="px-1.5 text-xs">
            <Stethoscope />
            {t('doctor')}
          </ButtonLink>
        )}
      </div>
      {isOpen && (
        <div className="panel overflow-hidden">
          {hasFindings && <FindingList findings={report.findings} actionFor={actionFor} />}
          <EntryList report={report} />
        </div>
      )}
    </div>
  );
}
