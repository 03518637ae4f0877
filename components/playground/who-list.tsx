import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { Check, Contact, Search, UserRound, VenetianMask, type LucideIcon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import type { Place } from '@/components/chat/place';
import { useViewer } from '@/components/console/viewer';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { queries } from '@/lib/console/api';

export type Who = Pick<Place, 'contact' | 'anonymous'>;

const CONTACTS_LISTED = 20;
const NOTE = 'px-2 py-1.5 text-xs text-muted-foreground';

const keyOf = ({ contact, anonymous }: Who): string => contact ?? (anonymous ? 'anonymous' : 'self');

export function WhoList({ who, onChoose }: { who: Who; onChoose: (who: Who) => void }): ReactNode {
  const t = useTranslations('playground.who');
  const messageOf = useErrorMessage();
  const isAdmin = useViewer().can('admin');
  const [typed, setTyped] = useState('');
  const search = typed.trim();
  const contacts = useQuery(
    queries.contacts.list.queryOptions({
      input: { search, pageSize: CONTACTS_LISTED, sort: 'name', order: 'asc' },
      enabled: isAdmin,
      placeholderData: keepPreviousData,
    }),
  );
  const { results = [], count = 0 } = contacts.data ?? {};

  const fixed: [Who, LucideIcon, string, string][] = [
    [{ contact: null, anonymous: false }, UserRound, t('self'), t('selfHint')],
    [{ contact: null, anonymous: true }, VenetianMask, t('anonymous'), t('anonymousHint')],
  ];
  const options: typeof fixed = [
    ...(search ? [] : fixed),
    ...results.map(({ id, name, sourceId }): (typeof fixed)[number] => [
      { contact: id, anonymous: false },
      Contact,
      name,
      sourceId ?? t('noSourceId'),
    ]),
  ];
  // Results arrive after the keystroke, so the option that Enter takes is settled here.
  const [pointed, setPointed] = useState(keyOf(who));
  const keys = options.map(([option]) => keyOf(option));
  const active = keys.includes(pointed) ? pointed : (keys[0] ?? '');

  return (
    <Command
      label={t('search')}
      shouldFilter={false}
      vimBindings={false}
      loop
      value={active}
      onValueChange={setPointed}
      className="outline-none"
    >
      {isAdmin && (
        <div className="flex items-center gap-2 border-b px-3">
          <Search className="text-muted-foreground" />
          <Command.Input
            value={typed}
            onValueChange={setTyped}
            maxLength={200}
            placeholder={t('search')}
            className="h-9 min-w-0 flex-1 outline-none placeholder:text-muted-foreground pointer-coarse:text-lg"
          />
        </div>
      )}
      <Command.List
        label={t('label')}
        tabIndex={0}
        hidden={options.length === 0}
        className="max-h-[min(20rem,50dvh)] scroll-py-1 overflow-y-auto p-1 outline-none"
      >
        {options.map(([option, Icon, name, hint]) => (
          <Command.Item
            key={keyOf(option)}
            value={keyOf(option)}
            // What is still listed from the last search is not what the user is typing for.
            onSelect={() => !(search && contacts.isPlaceholderData) && onChoose(option)}
            className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 aria-selected:bg-muted"
          >
            <Icon className="text-muted-foreground" />
            <span className="max-w-44 shrink-0 truncate">{name}</span>
            <span className="min-w-0 flex-1 truncate text-xs text-muted-foreground">{hint}</span>
            {keyOf(option) === keyOf(who) && <Check />}
          </Command.Item>
        ))}
      </Command.List>
      <output className="block px-1 py-0.5 empty:hidden">
        {contacts.isError && <p className={NOTE}>{messageOf(contacts.error)}</p>}
        {contacts.isSuccess && count === 0 && (
          <p className={NOTE}>{t(search ? 'noMatches' : 'noContacts')}</p>
        )}
        {count > results.length && <p className={NOTE}>{t('more', { count: count - results.length })}</p>}
      </output>
      <p className="border-t bg-subtle px-3 py-2 text-xs text-muted-foreground">
        {t(isAdmin ? 'audited' : 'adminOnly')}
      </p>
    </Command>
  );
}
