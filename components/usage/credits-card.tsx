'use client';

import { Plus } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Figure } from '@/components/charts/figure';
import { useViewer } from '@/components/console/viewer';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import type { Credits, Outlook } from '@/lib/features/credits/schemas';
import { BalanceDialog, PricesDialog } from './credit-dialogs';

interface CreditsCardProps {
  organization: { id: string; name: string };
  credits: Credits;
  outlook?: Outlook;
}

function Forecast({ enforced, outlook }: { enforced: boolean; outlook: Outlook | undefined }): ReactNode {
  const t = useTranslations('usage.credits');
  if (!enforced) return <p className="text-muted-foreground">{t('onlyCounted')}</p>;
  if (outlook?.level === 'exhausted') return <Callout tone="danger">{t('exhausted')}</Callout>;
  if (typeof outlook?.daysLeft !== 'number') return null;
  const lasts = outlook.daysLeft > 365 ? t('lastsLong') : t('lasts', { days: outlook.daysLeft });
  if (outlook.level === 'low') return <Callout tone="warning">{lasts}</Callout>;
  return <p className="text-muted-foreground">{lasts}</p>;
}

export function CreditsCard({ organization, credits, outlook }: CreditsCardProps): ReactNode {
  const t = useTranslations('usage.credits');
  const format = useFormatter();
  const { isOperator } = useViewer();
  const [dialog, setDialog] = useState<'topUp' | 'adjust' | 'prices' | null>(null);
  const about = { organization, credits, onClose: () => setDialog(null) };
  return (
    <section aria-label={t('title')} className="panel flex min-w-0 flex-col">
      <div className="flex flex-1 flex-col gap-3 p-4">
        <div className="flex items-start justify-between gap-3">
          <dl>
            <Figure label={t('balance')} value={format.number(credits.balance)} />
          </dl>
          <Badge tone={credits.enforced ? 'accent' : 'neutral'}>
            {t(credits.enforced ? 'enforced' : 'notEnforced')}
          </Badge>
        </div>
        <Forecast enforced={credits.enforced} outlook={outlook} />
        <dl className="mt-auto divide-y">
          {(['readPrice', 'writePrice'] as const).map((price) => (
            <div key={price} className="flex justify-between gap-3 py-2 last:pb-0">
              <dt className="text-muted-foreground">{t(price)}</dt>
              <dd className="tabular-nums">{t('count', { count: credits[price] })}</dd>
            </div>
          ))}
        </dl>
      </div>
      <div className="flex min-h-12 flex-wrap items-center gap-2 rounded-b-lg border-t bg-subtle px-4 py-2">
        {isOperator ? (
          <>
            <Button size="sm" variant="primary" onClick={() => setDialog('topUp')}>
              <Plus />
              {t('topUp.action')}
            </Button>
            <Button size="sm" onClick={() => setDialog('adjust')}>
              {t('adjust.action')}
            </Button>
            <Button size="sm" onClick={() => setDialog('prices')}>
              {t('prices.action')}
            </Button>
          </>
        ) : (
          <p className="text-xs text-muted-foreground">{t('askOperator')}</p>
        )}
      </div>
      {dialog === 'prices' ? (
        <PricesDialog {...about} />
      ) : (
        dialog && <BalanceDialog kind={dialog} {...about} />
      )}
    </section>
  );
}
