import { useQuery, useQueryClient } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import { useTranslations, type Messages } from 'next-intl';
import { useId, useRef, type ReactNode } from 'react';
import type { Tone } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Skeleton } from '@/components/ui/skeleton';
import { Spinner } from '@/components/ui/spinner';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';
import type { DiagnoseInput, Report } from '@/lib/doctor/schemas';
import { CallPanel } from './call-panel';
import { CheckList } from './check-list';
import { Findings } from './findings';

export function Examining(): ReactNode {
  const t = useTranslations('doctor');
  return (
    <div className="flex flex-col gap-3">
      <output className="flex gap-2.5 rounded-lg border bg-subtle px-3 py-2.5">
        <Spinner className="mt-0.5 text-accent-text" />
        <span>
          <span className="block font-medium">{t('running')}</span>
          {t('runningHint')}
        </span>
      </output>
      <Skeleton className="h-28" />
      <Skeleton className="h-28" />
    </div>
  );
}

type Verdict = keyof Messages['doctor']['verdicts'];

function verdictOf({ ok, counts, checks }: Report): [Tone, Verdict] {
  if (!ok) return ['danger', 'failing'];
  if (checks.some(({ reason }) => reason === 'tooLarge')) return ['warning', 'unfinished'];
  if (checks.some(({ reason }) => reason === 'signIn'))
    return [counts.warnings > 0 ? 'warning' : 'success', 'partial'];
  return counts.warnings > 0 ? ['warning', 'warned'] : ['success', 'healthy'];
}

interface ExaminationProps {
  input: DiagnoseInput;
  /** A report that is there already. Without one, the examination starts at once. */
  first?: Report;
}

/** Runs once for each mount and each press, never in the background. Only the call panel ever calls a server tool. */
export function Examination({ input, first }: ExaminationProps): ReactNode {
  const t = useTranslations('doctor');
  const messageOf = useErrorMessage();
  const client = useQueryClient();
  const top = useRef<HTMLDivElement>(null);
  // Not keyed by the input, which may hold a secret.
  const queryKey = ['doctor', useId()];
  const query = useQuery({
    queryKey,
    queryFn: () => api.doctor.examine(input),
    initialData: first,
    staleTime: Infinity,
    gcTime: 0,
    retry: false,
    meta: { manual: true },
  });
  const report = query.data;
  const again = (
    <Button size="sm" loading={query.isFetching} onClick={() => query.refetch()}>
      <RotateCw />
      {t('again')}
    </Button>
  );

  if (query.isError)
    return (
      <Callout tone="danger" title={t('refused')} action={again}>
        {messageOf(query.error)}
      </Callout>
    );
  if (!report) return <Examining />;

  async function call(wish: DiagnoseInput['call']): Promise<void> {
    client.setQueryData(queryKey, await api.doctor.examine({ ...input, call: wish }));
    top.current?.scrollIntoView({ block: 'nearest' });
  }

  const [tone, verdict] = verdictOf(report);
  const isEdit = !!input.toolId && input.url !== undefined;
  const toolId = isEdit ? undefined : input.toolId;
  return (
    <div className="flex min-w-0 flex-col gap-6">
      <div ref={top} aria-live="polite" className="scroll-mt-20">
        <Callout tone={tone} title={t(`verdicts.${verdict}`)} action={again}>
          {t('counts', report.counts)}
        </Callout>
      </div>
      <Findings report={report} toolId={toolId} onFixed={query.refetch} />
      <CheckList report={report} toolId={toolId} />
      {!isEdit && report.serverTools.length > 0 && (
        <CallPanel report={report} isStored={!!toolId} call={call} />
      )}
    </div>
  );
}
