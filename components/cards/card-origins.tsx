import { useMutation } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'next-intl';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { allowableOrigin } from './links';
import type { CardCall, CardHost } from './types';

const SETTLE_MS = 500;

/** A card sets its own height, and so could move a button under a click that is meant for itself. */
function useHasSettled(layout: string): boolean {
  const [state, setState] = useState({ layout, hasSettled: false });
  if (state.layout !== layout) setState({ layout, hasSettled: false });
  useEffect(() => {
    const timer = setTimeout(() => setState({ layout, hasSettled: true }), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [layout]);
  return state.hasSettled;
}

interface OriginRowProps {
  origin: string;
  layout: string;
  allow: () => Promise<unknown>;
}

function OriginRow({ origin, layout, allow }: OriginRowProps): ReactNode {
  const t = useTranslations('cards.origins');
  const messageOf = useErrorMessage();
  const hasSettled = useHasSettled(layout);
  const allowing = useMutation({ mutationFn: allow });
  return (
    <li className="flex min-h-7 flex-wrap items-center justify-between gap-x-3">
      <span className="min-w-0 font-mono text-xs">{origin}</span>
      {allowableOrigin(origin) ? (
        <Button
          size="sm"
          aria-label={t('allowOrigin', { origin })}
          disabled={!hasSettled}
          className="disabled:opacity-100"
          loading={allowing.isPending}
          onClick={() => allowing.mutate()}
        >
          {t('allow')}
        </Button>
      ) : (
        <span className="text-xs text-muted-foreground">{t('notAllowable')}</span>
      )}
      {allowing.isError && (
        <p role="alert" className="basis-full text-danger">
          {messageOf(allowing.error)}
        </p>
      )}
    </li>
  );
}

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
      <ul className="mt-2 flex flex-col gap-1">
        {wanted.map((origin) => (
          <OriginRow
            key={origin}
            origin={origin}
            layout={`${layout} ${wanted.length}`}
            allow={() => allowOrigin(toolId, origin)}
          />
        ))}
      </ul>
    </Callout>
  );
}
