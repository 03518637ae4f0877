import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { Check, Contact, Search, type LucideIcon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { queries } from '@/lib/console/api';

const LISTED = 20;

interface Choice {
  /** A contact's id, or a word of the caller's own. */
  value: string;
  icon: LucideIcon;
  name: string;
  hint?: string;
}

interface ContactChoicesProps {
  label: string;
  /** What can be chosen besides a contact. A search hides them. */
  others: Choice[];
  value: string;
  onChoose: (value: string) => void;
}

/** An organization can have far more contacts than a list holds, so this one searches. Only admins see contacts. */
export function ContactChoices({ label, others, value, onChoose }: ContactChoicesProps): ReactNode {
  const t = useTranslations('contacts');
  const common = useTranslations('common');
  const messageOf = useErrorMessage();
  const client = useQueryClient();
  const isAdmin = useViewer().can('admin');
  const [typed, setTyped] = useState('');
  const [pointedAt, pointAt] = useState(value);
  const search = typed.trim();
  const query = useQuery(
    queries.contacts.list.queryOptions({
      input: { search, pageSize: LISTED },
      enabled: isAdmin,
      placeholderData: keepPreviousData,
    }),
  );
  const contacts = query.data?.results ?? [];
  const choices: Choice[] = [
    ...(search ? [] : others),
    ...contacts.map(({ id, name, sourceId }) => ({
      value: id,
      icon: Contact,
      name,
      hint: sourceId ?? t('kinds.anonymous'),
    })),
  ];
  // Results arrive after the keystroke, so the option that Enter takes is settled here.
  const active = choices.find((choice) => choice.value === pointedAt) ?? choices[0];

  function choose(chosen: string): void {
    // What is still listed from the last search is not what the user is typing for.
    if (search && query.isPlaceholderData) return;
    const contact = contacts.find(({ id }) => id === chosen);
    if (contact) client.setQueryData(queries.contacts.get.queryKey({ input: { id: contact.id } }), contact);
    onChoose(chosen);
  }

  function note(): string | false {
    if (!query.data) return isAdmin && (query.isError ? messageOf(query.error) : common('loading'));
    const { count } = query.data;
    if (count === 0) return t(search ? 'picker.noMatches' : 'picker.none');
    return count > LISTED && t('picker.more', { count: count - LISTED });
  }

  return (
    <Command
      label={t('search')}
      shouldFilter={false}
      vimBindings={false}
      loop
      value={active?.value ?? ''}
      onValueChange={pointAt}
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
        label={label}
        tabIndex={0}
        hidden={choices.length === 0}
        className="max-h-[min(20rem,50dvh)] scroll-py-1 overflow-y-auto p-1 outline-none"
      >
        {choices.map((choice) => (
          <Command.Item
            key={choice.value}
            value={choice.value}
            onSelect={() => choose(choice.value)}
            className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 aria-selected:bg-muted"
          >
            <choice.icon className="text-muted-foreground" />
            <span className="max-w-44 shrink-0 truncate">{choice.name}</span>{' '}
            <span className="min-w-0 flex-1 truncate text-xs text-muted-foreground">{choice.hint}</span>
            {choice.value === value && <Check />}
          </Command.Item>
        ))}
      </Command.List>
      <output className="block px-3 py-2 text-xs text-muted-foreground empty:hidden">{note()}</output>
    </Command>
  );
}
