'use client';

import { Menu, Search } from 'lucide-react';
import { useTranslations } from 'next-intl';
import dynamic from 'next/dynamic';
import { Dialog } from 'radix-ui';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Modal } from '@/components/ui/dialog';
import { Logo } from '@/components/ui/logo';
import { useViewer } from '../viewer';
import { MovedDialog } from './moved-dialog';
import { Sidebar } from './sidebar';

// Fetched right after the page is usable, so it neither delays the page nor keeps the first Ctrl-K waiting.
const Palette = dynamic(() => import('./palette').then((module) => module.Palette), { ssr: false });

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations('shell');
  const { organization } = useViewer();
  const [layer, setLayer] = useState<'navigation' | 'palette' | null>(null);
  const close = (): void => setLayer(null);
  const search = (): void => setLayer('palette');

  useEffect(() => {
    function togglePalette(event: KeyboardEvent): void {
      if (event.key !== 'k' || !(event.metaKey || event.ctrlKey)) return;
      event.preventDefault();
      setLayer((open) => (open === 'palette' ? null : 'palette'));
    }
    addEventListener('keydown', togglePalette);
    return () => removeEventListener('keydown', togglePalette);
  }, []);

  return (
    // A `Page` scrolls the window. Anything else gets exactly the window's height.
    <div
      data-organization={organization.id}
      className="flex h-dvh has-data-page:h-auto has-data-page:min-h-dvh max-md:flex-col"
    >
      <a
        href="#content"
        className="fixed top-2 left-2 z-50 rounded-md bg-accent px-3 py-1.5 font-medium text-accent-foreground not-focus:-translate-y-20"
      >
        {t('skip')}
      </a>
      <aside
        aria-label={organization.name}
        className="sticky top-0 z-30 h-dvh w-60 shrink-0 border-r max-md:hidden"
      >
        <Sidebar onSearch={search} />
      </aside>
      <header className="sticky top-0 z-30 flex h-12 shrink-0 items-center gap-2 border-b bg-subtle px-2 md:hidden">
        <Button
          variant="ghost"
          size="icon"
          aria-label={t('openNavigation')}
          onClick={() => setLayer('navigation')}
        >
          <Menu />
        </Button>
        <Logo className="size-5.5 shrink-0" />
        <span className="flex-1 truncate text-base font-semibold">{organization.name}</span>
        <Button variant="ghost" size="icon" aria-label={t('palette.open')} onClick={search}>
          <Search />
        </Button>
      </header>
      <main id="content" tabIndex={-1} className="flex min-h-0 min-w-0 flex-1 flex-col outline-none">
        {children}
      </main>
      <Modal
        open={layer === 'navigation'}
        onOpenChange={close}
        className="inset-y-0 left-0 w-72 animate-from-left"
      >
        <Dialog.Title className="sr-only">{t('navigation')}</Dialog.Title>
        <Sidebar onSearch={search} onNavigate={close} />
        <Dialog.Close className="sr-only focus:not-sr-only focus:p-2">{t('closeNavigation')}</Dialog.Close>
      </Modal>
      <Palette open={layer === 'palette'} onClose={close} />
      <MovedDialog />
    </div>
  );
}
