import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { AllowOrigin } from './allow-origin';
import { allowableOrigin } from './links';
import type { CardCall, CardHost } from './types';

interface CardOriginsProps {
  call: CardCall;
  host: CardHost;
  allowed: string[];
  blocked: string[];
  /** Changes whenever the card has moved this notice. */
  layout: string;
}

/** What the card could not reach and, for an admin, what its server asks for. Nothing is allowed without a click. */
export function CardOrigins({
  call: { toolId, card },
  host: { allowOrigin },
  allowed,
  blocked,
  layout,
}: CardOriginsProps): ReactNode {
  const t = useTranslations('cards');
  const format = useFormatter();
  const blockedTitle = blocked.length > 0 && t('blocked', { origins: format.list(blocked) });
  // Shown as parsed, so that a look-alike name appears in its ASCII form.
  const named = new Set([...card.requestedOrigins, ...blocked].map((text) => allowableOrigin(text) ?? text));
  const wanted = [...named].filter((origin) => !allowed.includes(origin));

  if (!allowOrigin || !toolId || wanted.length === 0) {
    return (
      blockedTitle && (
        <Callout tone="warning" title={blockedTitle}>
          {t('blockedHint')}
        </Callout>
      )
    );
  }
  return (
    <Callout tone={blockedTitle ? 'warning' : 'neutral'} title={blockedTitle || t('origins.requested')}>
      {t('origins.hint')}
      <div className="mt-2 flex flex-col gap-1">
        {wanted.map((origin) => (
          <AllowOrigin
            key={origin}
            origin={origin}
            layout={`${layout} ${wanted.length}`}
            allow={() => allowOrigin(toolId, origin)}
          />
        ))}
      </div>
    </Callout>
  );
}
