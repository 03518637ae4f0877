'use client';

import { ChevronsUpDown, Ellipsis, LogOut, Settings } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useTheme } from 'next-themes';
import { startTransition, type ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { Logo } from '@/components/ui/logo';
import { Menu, MenuChoices, MenuItem, MenuSeparator } from '@/components/ui/menu';
import { signOut } from '@/lib/console/auth-actions';
import { chooseLanguage } from '@/lib/console/i18n/choose';
import { LANGUAGES, LOCALES } from '@/lib/console/i18n/locales';
import { useSwitchOrganization } from '../use-switch-organization';
import { useViewer } from '../viewer';
import { THEMES } from './themes';

const TRIGGER =
  'flex w-full shrink-0 items-center gap-2 rounded-md px-1.5 text-left hover:bg-muted aria-expanded:bg-muted';

export function OrganizationMenu({ onNavigate }: { onNavigate?: () => void }): ReactNode {
  const t = useTranslations('shell');
  const { organization, organizations } = useViewer();
  const change = useSwitchOrganization();
  const trigger = (
    <button
      type="button"
      aria-label={t('switchOrganization', { name: organization.name })}
      className={`${TRIGGER} h-9`}
    >
      <Logo className="size-5.5 shrink-0" />
      <span className="flex-1 truncate text-base font-semibold">{organization.name}</span>
      <ChevronsUpDown className="size-3.5 text-muted-foreground" />
    </button>
  );
  return (
    <Menu align="start" className="w-56" trigger={trigger}>
      <MenuChoices
        label={t('organizations')}
        value={organization.id}
        onValueChange={(id) => id !== organization.id && change.mutate(id)}
        options={organizations.map(({ id, name }) => ({ value: id, label: name }))}
      />
      <MenuSeparator />
      <MenuItem asChild onSelect={onNavigate}>
        <Link href="/settings/organization">
          <Settings />
          {t('organizationSettings')}
        </Link>
      </MenuItem>
    </Menu>
  );
}

export function AccountMenu(): ReactNode {
  const t = useTranslations('shell');
  const { name, email } = useViewer();
  const common = useTranslations('common');
  const locale = useLocale();
  const { theme, setTheme } = useTheme();
  const trigger = (
    <button type="button" aria-label={t('accountMenu', { name })} className={`${TRIGGER} h-11`}>
      <span className="grid size-6.5 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent-text uppercase">
        {Array.from(name)[0]}
      </span>
      <span className="min-w-0 flex-1 *:block *:truncate *:leading-4">
        <span className="font-medium">{name}</span>
        <span className="text-xs text-muted-foreground">{email}</span>
      </span>
      <Ellipsis className="text-muted-foreground" />
    </button>
  );
  return (
    <Menu side="top" align="start" className="w-56" trigger={trigger}>
      <MenuChoices
        label={t('theme.label')}
        value={theme}
        onValueChange={setTheme}
        options={THEMES.map(({ name, Icon }) => ({ value: name, label: t(`theme.${name}`), icon: <Icon /> }))}
      />
      <MenuSeparator />
      <MenuChoices
        label={common('language')}
        value={locale}
        onValueChange={(chosen) => startTransition(() => chooseLanguage(chosen))}
        options={LOCALES.map((value) => ({ value, label: LANGUAGES[value], lang: value }))}
      />
      <MenuSeparator />
      <MenuItem onSelect={() => startTransition(signOut)}>
        <LogOut />
        {t('signOut')}
      </MenuItem>
    </Menu>
  );
}
