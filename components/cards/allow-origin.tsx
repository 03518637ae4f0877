import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { allowableOrigin } from './links';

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

interface AllowOriginProps {
  origin: string;
  /** Changes whenever the card has moved this button. */
  layout: string;
  allow: () => Promise<unknown>;
}

export function AllowOrigin({ origin, layout, allow }: AllowOriginProps): ReactNode {
  const t = useTranslations('cards.origins');
  const messageOf = useErrorMessage();
  const hasSettled = useHasSettled(layout);
  const allowing = useMutation({ mutationFn: allow });
  return (
    <div className="flex min-h-7 flex-wrap items-center justify-between gap-x-3">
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
    </div>
  );
}
