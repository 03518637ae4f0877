'use client';

import { Search, type LucideIcon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useLinkStatus } from 'next/link';
import { usePathname } from 'next/navigation';
import { useEffect, useRef, type ReactNode } from 'react';
import { Kbd } from '@/components/ui/kbd';
import { Link } from '@/components/ui/link';
import { Spinner } from '@/components/ui/spinner';
import { useHydrated } from '@/components/ui/use-hydrated';
import { AccountMenu, OrganizationMenu } from './menus';
import { useNavigation } from './navigation';

function PageIcon({ Icon }: { Icon: LucideIcon }): ReactNode {
  return useLinkStatus().pending ? <Spinner /> : <Icon />;
}

export function Sidebar({
  onSearch,
  onNavigate,
}: {
  onSearch: () => void;
  onNavigate?: () => void;
}): ReactNode {
  const t = useTranslations('shell');
  const groups = useNavigation();
  const path = usePathname();
  const onMac = useHydrated() && navigator.userAgent.includes('Mac');
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    // In a low window the list scrolls. `scrollIntoView` would also move where the Tab key starts.
    const current = nav.current?.querySelector('[aria-current]')?.getBoundingClientRect();
    if (!current || !nav.current) return;
    const hidden = current.bottom - nav.current.getBoundingClientRect().bottom;
    if (hidden + current.height > 0) nav.current.scrollBy(0, hidden + current.height);
  }, [path]);
  return (
    <div className="flex h-full flex-col gap-2 bg-subtle p-2.5">
      <OrganizationMenu onNavigate={onNavigate} />
      <button
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        className="flex h-8 shrink-0 items-center gap-2.5 rounded-md border bg-surface pr-1.5 pl-2 text-muted-foreground shadow-xs hover:text-foreground"
        onClick={onSearch}
      >
        <Search />
        <span className="flex-1 text-left">{t('palette.open')}</span>
        <Kbd aria-hidden className="max-md:hidden">
          {onMac ? '⌘ K' : 'Ctrl K'}
        </Kbd>
      </button>
      <nav
        ref={nav}
        aria-label={t('navigation')}
        className="-mx-1 flex flex-1 flex-col gap-3 overflow-y-auto mask-b-from-[calc(100%-1.5rem)] p-1 pb-6 scroll-pb-6"
      >
        {groups.map(({ name: group, pages }) => (
          <div key={group ?? ''}>
            {group && <p className="mb-0.5 px-2 text-xs text-muted-foreground">{t(`groups.${group}`)}</p>}
            <ul aria-label={group && t(`groups.${group}`)}>
              {pages.map(({ name, href, Icon }) => (
                <li key={name}>
                  <Link
                    href={href}
                    aria-current={path === href || path.startsWith(`${href}/`) ? 'page' : undefined}
                    onClick={onNavigate}
                    className="flex h-7 items-center gap-2.5 rounded-md px-2 font-medium text-muted-foreground hover:bg-muted hover:text-foreground aria-[current]:bg-border/70 aria-[current]:text-foreground aria-[current]:*:text-accent-text max-md:h-10"
                  >
                    <PageIcon Icon={Icon} />
                    {t(`pages.${name}`)}
                  </Link>
                </li>
              ))}
            </ul>
          </div>
        ))}
      </nav>
      <AccountMenu />
    </div>
  );
}
