import { ChevronRight, CircleCheck } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Section } from '@/components/console/page';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import type { Summary } from './summary';

const SHOWN = 6;

export function Attention({ troubles }: Pick<Summary, 'troubles'>): ReactNode {
  const t = useTranslations('overview.attention');
  const more = troubles.length > SHOWN && (
    <ButtonLink href="/tools" variant="ghost" size="sm">
      {t('more', { count: troubles.length - SHOWN })}
    </ButtonLink>
  );
  return (
    <Section title={t('title')} actions={more}>
      <ul className="panel divide-y overflow-hidden">
        {troubles.length === 0 && (
          <li className="flex items-center gap-2.5 px-4 py-3 text-muted-foreground">
            <CircleCheck className="text-success" />
            {t('none')}
          </li>
        )}
        {troubles.slice(0, SHOWN).map(({ id, displayName, kind, lastError, changedCount }) => (
          <li key={id}>
            <Link
              href={`/tools/${id}${kind === 'needs_authorization' ? '?tab=authorization' : ''}`}
              className="flex items-center gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-muted/50"
            >
              <span className="min-w-0 flex-1 *:block *:truncate">
                <span className="font-medium">{displayName}</span>
                <span className="text-muted-foreground">
                  {kind === 'changed' && t('changedDetail', { count: changedCount })}
                  {kind === 'needs_authorization' && t('authorizationDetail')}
                  {kind === 'unreachable' && lastError}
                </span>
              </span>
              <Badge tone={kind === 'unreachable' ? 'danger' : 'warning'}>{t(kind)}</Badge>
              <ChevronRight className="text-muted-foreground" />
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}
