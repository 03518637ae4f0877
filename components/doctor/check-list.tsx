import { ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Section } from '@/components/console/page';
import { useViewer } from '@/components/console/viewer';
import { Link } from '@/components/ui/link';
import { AREAS, type Area, type CheckResult, type Report } from '@/lib/doctor/schemas';
import { sharedSkip, wordCheck } from '@/lib/doctor/wording';
import { Discovery } from './discovery';
import { Prose } from './prose';
import { StatusMark } from './status-mark';

const WORST_FIRST = ['failure', 'warning', 'passed'] as const;

function CheckRow({ check, toolId }: { check: CheckResult; toolId: string | undefined }): ReactNode {
  const t = useTranslations('doctor');
  const { title, note } = wordCheck(t, check);
  const canSignIn = useViewer().can('admin') && toolId && check.id === 'listing' && check.reason === 'signIn';
  return (
    <li className="flex gap-2.5">
      <StatusMark status={check.status} />
      <div className="flex min-w-0 flex-1 flex-wrap gap-x-3">
        <span className="w-44 shrink-0">{title}</span>
        <span className="min-w-0 flex-1 basis-56 wrap-anywhere text-muted-foreground">
          <Prose text={note ?? t('seeFindings')} />
          {canSignIn && (
            <Link href={`/tools/${toolId}?tab=authorization`} className="link ml-2">
              {t('actions.authorize')}
            </Link>
          )}
        </span>
      </div>
    </li>
  );
}

interface CheckListProps {
  report: Report;
  toolId: string | undefined;
}

function AreaChecks({ area, report, toolId }: CheckListProps & { area: Area }): ReactNode {
  const t = useTranslations('doctor');
  const checks = report.checks.filter((check) => check.area === area);
  const skip = sharedSkip(checks);
  const status = WORST_FIRST.find((level) => checks.some((check) => check.status === level)) ?? 'skipped';
  const ran = checks.filter((check) => check.status !== 'skipped');
  const passed = ran.filter((check) => check.status === 'passed').length;
  return (
    <details className="group/area" open={area === 'connection' || status === 'failure'}>
      <summary className="flex cursor-pointer list-none gap-2.5 rounded-lg px-4 py-3 -outline-offset-2">
        <StatusMark status={status} />
        <span className="shrink-0 font-medium">{t(`areas.${area}`)}</span>
        <span className="min-w-0 flex-1 text-right text-muted-foreground">
          {skip
            ? wordCheck(t, skip).note
            : t('areaCounts', { passed, ran: ran.length, skipped: checks.length - ran.length })}
        </span>
        <ChevronRight className="mt-0.5 text-muted-foreground group-hover/area:text-foreground group-open/area:rotate-90" />
      </summary>
      <div className="flex flex-col gap-4 px-4 pt-1 pb-4 sm:pl-10.5">
        <ul className="flex flex-col gap-2">
          {checks.map((check) => (
            <CheckRow key={check.id} check={check} toolId={toolId} />
          ))}
        </ul>
        {area === 'oauth' && report.discovery.length > 0 && <Discovery exchanges={report.discovery} />}
      </div>
    </details>
  );
}

export function CheckList(props: CheckListProps): ReactNode {
  const t = useTranslations('doctor');
  return (
    <Section title={t('allChecks')}>
      <div className="panel divide-y">
        {AREAS.map((area) => (
          <AreaChecks key={area} area={area} {...props} />
        ))}
      </div>
    </Section>
  );
}
