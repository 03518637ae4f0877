import { useTranslations } from 'next-intl';
import { useId, useState, type ReactNode } from 'react';
import { Section } from '@/components/console/page';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ServerText } from '@/components/ui/server-text';
import type { CheckResult, Finding, Report } from '@/lib/doctor/schemas';
import { groupsOf, wordCheck, wordFinding } from '@/lib/doctor/wording';
import { FixActions, type FixProps } from './fix-actions';
import { Prose } from './prose';

const FIRST_SHOWN = 6;

function Occurrence({ finding: { subject, detail } }: { finding: Finding }): ReactNode {
  if (!detail)
    return subject && <li className="rounded border bg-subtle px-1.5 py-0.5 font-mono text-xs">{subject}</li>;
  return (
    <li className="basis-full border-l-2 border-border-strong py-0.5 pl-2.5 font-mono text-xs">
      {subject && <span className="block">{subject}</span>}
      <span className="text-muted-foreground">
        <ServerText text={detail} />
      </span>
    </li>
  );
}

function Evidence({ text, findings }: { text: string; findings: Finding[] }): ReactNode {
  const t = useTranslations('doctor');
  const [showsAll, setShowsAll] = useState(false);
  const occurrences = findings.filter(({ subject, detail }) => subject ?? detail);
  const shown = showsAll ? occurrences : occurrences.slice(0, FIRST_SHOWN);
  return (
    <div className="flex flex-col items-start gap-2">
      <p>
        <Prose text={text} />
      </p>
      {shown.length > 0 && (
        <ul className="flex w-full flex-wrap gap-1.5">
          {shown.map((finding, index) => (
            <Occurrence key={index} finding={finding} />
          ))}
        </ul>
      )}
      {occurrences.length > FIRST_SHOWN && (
        <Button size="sm" variant="ghost" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t('showFewer') : t('showAll', { count: occurrences.length })}
        </Button>
      )}
    </div>
  );
}

interface ProblemProps extends FixProps {
  check: CheckResult;
  /** They share their level and their fix. */
  findings: Finding[];
}

function Problem({ check, findings, ...fixing }: ProblemProps): ReactNode {
  const t = useTranslations('doctor');
  const id = useId();
  const [first] = findings;
  if (!first) return null;
  return (
    <article aria-labelledby={id} className="panel wrap-anywhere">
      <div className="flex flex-col gap-3 p-4">
        <div className="flex items-center gap-2">
          <Badge tone={first.level === 'failure' ? 'danger' : 'warning'}>
            {t(`statuses.${first.level}`)}
          </Badge>
          <h3 id={id} className="flex-1 font-medium">
            {wordCheck(t, check).title}
          </h3>
          <span className="shrink-0 text-xs text-muted-foreground">{t(`areas.${check.area}`)}</span>
        </div>
        {groupsOf(findings, (finding) => wordFinding(t, finding).evidence).map(([text, same]) => (
          <Evidence key={text} text={text} findings={same} />
        ))}
        {check.omitted > 0 && (
          <p className="text-muted-foreground">{t('omitted', { count: check.omitted })}</p>
        )}
      </div>
      <div className="flex gap-3 rounded-b-lg border-t bg-subtle px-4 py-3">
        <span className="shrink-0 font-medium">{t('fix')}</span>
        <div className="flex min-w-0 flex-col items-start gap-2">
          <p>
            <Prose text={wordFinding(t, first).fix} />
          </p>
          <FixActions findings={findings} {...fixing} />
        </div>
      </div>
    </article>
  );
}

/** Failures first. */
export function Findings({
  report: { checks, findings },
  ...fixing
}: FixProps & { report: Report }): ReactNode {
  const t = useTranslations('doctor');
  const ordered = findings.toSorted((a, b) => a.level.localeCompare(b.level));
  if (ordered.length === 0) return null;
  return (
    <Section title={t('findings')}>
      {groupsOf(ordered, ({ level, check, problem }) => `${level} ${check} ${problem}`).map(([key, same]) => {
        const check = checks.find(({ id }) => id === same[0]?.check);
        return check && <Problem key={key} check={check} findings={same} {...fixing} />;
      })}
    </Section>
  );
}
