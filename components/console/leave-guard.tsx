'use client';

import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { createContext, use, useEffect, useState, type ReactNode } from 'react';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { useAnnouncePage } from '@/components/ui/page-progress';

/** Marks a part of a page whose changes would be lost with the page. */
export const holdsPage = (isUnsaved: boolean): object => ({ 'data-holds-page': isUnsaved || undefined });

const isHeld = (): boolean => !!document.querySelector('[data-holds-page]');
const isDialogUnsaved = (): boolean => !!document.querySelector('[role=dialog] [data-unsaved]');
const losesChanges = (href: string): boolean =>
  isHeld() && new URL(href, location.href).pathname !== location.pathname;

const CONFIRMED = 'confirmed';

interface Leaving {
  go: () => void;
}

const AskToLeave = createContext<(leaving: Leaving) => void>(() => {});

/** Goes to a page as a link would: it asks first when that would lose changes. */
export function useGoTo(): (href: string) => void {
  const router = useRouter();
  const askToLeave = use(AskToLeave);
  const announce = useAnnouncePage();
  return (href) => {
    const go = (): void => {
      announce();
      router.push(href);
    };
    if (losesChanges(href)) askToLeave({ go });
    else go();
  };
}

/** No link, reload or step through the history loses the changes of a `holdsPage` part or a drawer unasked. */
export function LeaveGuard({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations('shell.leave');
  const router = useRouter();
  const [leaving, setLeaving] = useState<Leaving | null>(null);

  useEffect(() => {
    function holdLink(event: MouseEvent): void {
      const link =
        event.target instanceof Element ? event.target.closest<HTMLAnchorElement>('a[href]') : null;
      const opensElsewhere = event.metaKey || event.ctrlKey || event.shiftKey || link?.target === '_blank';
      if (!link || opensElsewhere || link.hasAttribute('download') || !losesChanges(link.href)) return;
      event.preventDefault();
      setLeaving({ go: () => router.push(link.href) });
    }
    // A browser lets a page hold one step for each click or key in it, so pressing Back twice always leaves.
    function holdStep(event: NavigateEvent): void {
      const { navigationType, cancelable, destination, info } = event;
      if (navigationType !== 'traverse' || !cancelable || info === CONFIRMED) return;
      if (!losesChanges(destination.url) && !isDialogUnsaved()) return;
      event.preventDefault();
      setLeaving({ go: () => navigation.traverseTo(destination.key, { info: CONFIRMED }) });
    }
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('click', holdLink, { signal, capture: true });
    addEventListener('beforeunload', (event) => (isHeld() || isDialogUnsaved()) && event.preventDefault(), {
      signal,
    });
    if ('navigation' in window) navigation.addEventListener('navigate', holdStep, { signal });
    return () => listening.abort();
  }, [router]);

  return (
    <AskToLeave value={setLeaving}>
      {children}
      <ConfirmDialog
        open={!!leaving}
        onOpenChange={() => setLeaving(null)}
        title={t('title')}
        confirmLabel={t('confirm')}
        onConfirm={async () => leaving?.go()}
      >
        <p>{t('description')}</p>
      </ConfirmDialog>
    </AskToLeave>
  );
}
