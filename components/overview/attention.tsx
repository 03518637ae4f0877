'use client';

import { ChevronRight, CircleCheck } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Section } from '@/components/console/page';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Link } from '@/components/ui/link';
import { ServerText } from '@/components/ui/server-text';
import type { Overview, Trouble } from '@/lib/features/overview/schemas';

const SHOWN = 5;

interface Item {
  kind: Trouble['kind'] | 'low' | 'exhausted';
  title: string;
  href: string;
  count: number;
  error?: string | null;
}

function itemOf({ kind, tool, count, error }: Trouble): Item {
  const tab = kind === 'needs_authorization' || kind === 'expired_grants' ? '?tab=authorization' : '';
  return { kind, title: tool.name, href: `/tools/${tool.id}${tab}`, count, error };
}

export function Attention({ troubles, credits }: Pick<Overview, 'troubles' | 'credits'>): ReactNode {
  const t = useTranslations('overview.attention');
  const [showsAll, setShowsAll] = useState(false);
  const items = troubles.map(itemOf);
  if (credits.level !== 'enough')
    items.unshift({ kind: credits.level, title: t('credits'), href: '/usage', count: credits.daysLeft ?? 0 });

  const toggle = items.length > SHOWN && (
    <Button variant="ghost" size="sm" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? t('fewer') : t('more', { count: items.length - SHOWN })}
    </Button>
  );
  return (
    <Section title={t('title')} actions={toggle}>
      <ul className="panel divide-y overflow-hidden">
        {items.length === 0 && (
          <li className="flex items-center gap-2.5 px-4 py-3 text-muted-foreground">
            <CircleCheck className="text-success" />
            {t('none')}
          </li>
        )}
        {items.slice(0, showsAll ? undefined : SHOWN).map(({ kind, title, href, count, error }) => (
          <li key={`${kind} ${href}`}>
            <Link
              href={href}
              className="flex items-center gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-muted/50"
            >
              <span className="min-w-0 flex-1">
                <span className="block truncate font-medium">{title}</span>
                <span className="line-clamp-2 wrap-anywhere text-muted-foreground sm:line-clamp-1">
                  {error ? <ServerText text={error} /> : t(`details.${kind}`, { count })}
                </span>
              </span>
              <Badge tone={kind === 'unreachable' || kind === 'exhausted' ? 'danger' : 'warning'}>
                {t(`kinds.${kind}`)}
              </Badge>
              <ChevronRight className="text-muted-foreground" />
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  );
}
