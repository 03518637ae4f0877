'use client';

import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { createContext, use, useEffect, useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';

/** Marks a part of a page whose changes would be lost with the page. */
export const holdsPage = (isUnsaved: boolean): object => ({ 'data-holds-page': isUnsaved || undefined });

const isHeld = (): boolean => !!document.querySelector('[data-holds-page]');
const losesChanges = (href: string): boolean =>
  isHeld() && new URL(href, location.href).pathname !== location.pathname;

const AskToLeave = createContext<(href: string) => void>(() => {});

/** Goes to a page as a link would: it asks first when that would lose changes. */
export function useGoTo(): (href: string) => void {
  const router = useRouter();
  const askToLeave = use(AskToLeave);
  return (href) => (losesChanges(href) ? askToLeave(href) : router.push(href));
}

/** Neither a link nor a reload loses the changes of a `holdsPage` part unasked. */
export function LeaveGuard({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations('shell.leave');
  const router = useRouter();
  const [leavingTo, setLeavingTo] = useState<string | null>(null);

  useEffect(() => {
    function holdLink(event: MouseEvent): void {
      const link =
        event.target instanceof Element ? event.target.closest<HTMLAnchorElement>('a[href]') : null;
      const opensElsewhere = event.metaKey || event.ctrlKey || event.shiftKey || link?.target === '_blank';
      if (!link || opensElsewhere || link.hasAttribute('download') || !losesChanges(link.href)) return;
      event.preventDefault();
      setLeavingTo(link.href);
    }
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('click', holdLink, { signal, capture: true });
    addEventListener('beforeunload', (event) => isHeld() && event.preventDefault(), { signal });
    return () => listening.abort();
  }, []);

  return (
    <AskToLeave value={setLeavingTo}>
      {children}
      <ConfirmDialog
        open={!!leavingTo}
        onOpenChange={() => setLeavingTo(null)}
        title={t('title')}
        confirmLabel={t('confirm')}
        onConfirm={async () => leavingTo && router.push(leavingTo)}
      >
        <p>{t('description')}</p>
      </ConfirmDialog>
    </AskToLeave>
  );
}
