import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Bot, Languages, LogOut, MessagesSquare, Plug, Plus, type LucideIcon } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useTheme } from 'next-themes';
import { startTransition } from 'react';
import { queries } from '@/lib/console/api';
import { signOut } from '@/lib/console/auth-actions';
import { chooseLanguage } from '@/lib/console/i18n/choose';
import { LANGUAGES, LOCALES } from '@/lib/console/i18n/locales';
import { useGoTo } from '../leave-guard';
import { useViewer } from '../viewer';
import { useNavigation } from './navigation';
import { THEMES } from './themes';

interface CommandGroup {
  heading: string;
  /** For a group that grows with the organization. */
  limit?: number;
  commands: { id: string; label: string; Icon: LucideIcon; run: () => void }[];
}

const MAX_IN_GROUP = 10;

const ADDING = [
  ['addTool', '/tools/new'],
  ['addModel', '/models?new=1'],
  ['addAgent', '/agents?new=1'],
  ['addInbox', '/inboxes?new=1'],
  ['addContact', '/contacts?new=1'],
  ['addEntry', '/registry?new=1'],
  ['invite', '/settings/members?new=1'],
  ['addApiKey', '/settings/api-keys?new=1'],
] as const;

/** The commands whose label holds every typed word. */
export function useCommands(typed: string): CommandGroup[] {
  const t = useTranslations('shell');
  const current = useLocale();
  const goTo = useGoTo();
  const { can } = useViewer();
  const { setTheme } = useTheme();
  const pages = useNavigation().flatMap((group) => group.pages);

  // The first page serves most organizations, and is already here while the search is still on its way.
  const options = { enabled: can('tester'), placeholderData: keepPreviousData };
  const first = { pageSize: 100 };
  const searched = { ...first, search: typed.trim() };
  const allTools = useQuery(queries.tools.list.queryOptions({ input: first, ...options })).data;
  const allAgents = useQuery(queries.agents.list.queryOptions({ input: first, ...options })).data;
  const tools =
    useQuery(queries.tools.list.queryOptions({ input: allTools?.next ? searched : first, ...options })).data
      ?.results ?? [];
  const agents =
    useQuery(queries.agents.list.queryOptions({ input: allAgents?.next ? searched : first, ...options })).data
      ?.results ?? [];

  const go = (label: string, Icon: LucideIcon, href: string): CommandGroup['commands'][number] => ({
    id: href,
    label,
    Icon,
    run: () => goTo(href),
  });
  const groups: CommandGroup[] = [
    {
      heading: t('palette.pages'),
      commands: pages.map(({ name, Icon, href }) => go(t(`pages.${name}`), Icon, href)),
    },
    {
      heading: t('pages.tools'),
      limit: MAX_IN_GROUP,
      commands: tools.map((tool) => go(tool.displayName, Plug, `/tools/${tool.id}`)),
    },
    {
      heading: t('pages.agents'),
      limit: MAX_IN_GROUP,
      commands: agents.flatMap(({ id, name }) => [
        go(name, Bot, `/agents?id=${id}`),
        go(t('palette.chatWith', { name }), MessagesSquare, `/playground?agent=${id}`),
      ]),
    },
    {
      heading: t('palette.actions'),
      commands: [
        ...(can('admin') ? ADDING.map(([name, href]) => go(t(`palette.${name}`), Plus, href)) : []),
        ...THEMES.map(({ name, Icon }) => ({
          id: name,
          label: t('palette.theme', { name: t(`theme.${name}`) }),
          Icon,
          run: () => setTheme(name),
        })),
        ...LOCALES.filter((locale) => locale !== current).map((locale) => ({
          id: locale,
          label: t('palette.language', { name: LANGUAGES[locale] }),
          Icon: Languages,
          run: () => startTransition(() => chooseLanguage(locale)),
        })),
        { id: 'sign-out', label: t('signOut'), Icon: LogOut, run: () => startTransition(signOut) },
      ],
    },
  ];

  const words = typed.normalize('NFKC').toLowerCase().split(/\s+/);
  const matches = ({ label }: { label: string }): boolean =>
    words.every((word) => label.normalize('NFKC').toLowerCase().includes(word));
  return groups
    .map((group) => ({ ...group, commands: group.commands.filter(matches).slice(0, group.limit) }))
    .filter((group) => group.commands.length > 0);
}
