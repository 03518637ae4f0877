import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import type { Finding } from './types';

const code = (chunks: ReactNode): ReactNode => (
  <code className="font-mono text-xs text-foreground">{chunks}</code>
);

interface FindingListProps {
  findings: Finding[];
  /** The way to allow a blocked origin. */
  actionFor?: (origin: string) => ReactNode;
}

export function FindingList({ findings, actionFor }: FindingListProps): ReactNode {
  const t = useTranslations('cards.timeline');
  return (
    <ul aria-label={t('findings')} className="divide-y border-b">
      {findings.map(({ kind, level, subject, evidence }) => (
        <li key={`${kind} ${subject}`} className="flex flex-col gap-2 p-3 wrap-anywhere">
          <div className="flex items-start gap-2">
            <Badge tone={level === 'failure' ? 'danger' : 'warning'}>{t(`level.${level}`)}</Badge>
            <strong className="min-w-0 font-medium">{t(`finding.${kind}.title`, { subject })}</strong>
          </div>
          <p className="text-muted-foreground">{t.rich(`finding.${kind}.seen`, { code })}</p>
          {evidence && <CodeBlock text={evidence} className="max-h-32" />}
          <p>
            {t.rich('fix', {
              b: (chunks) => <b className="font-medium">{chunks}</b>,
              fix: () => t.rich(`finding.${kind}.fix`, { code }),
            })}
          </p>
          {kind === 'blocked_origin' && actionFor?.(subject)}
        </li>
      ))}
    </ul>
  );
}
