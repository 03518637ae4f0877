'use client';

import { keepPreviousData, useQuery, useQueryClient } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { Check, Search } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Popover } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { FilterChip } from '@/components/console/table/filter';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { queries } from '@/lib/console/api';
import { isApiError } from '@/lib/console/errors';
import type { Contact } from '@/lib/features/contacts/schemas';
import { useContact } from './use-contact';

const SHOWN = 8;
const ITEM = 'flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 aria-selected:bg-muted';

interface ContactPickerProps {
  label: string;
  /** What it means to choose no contact. */
  nobody: string;
  /** Leaves the chip empty while no contact is chosen, as a filter is. */
  isFilter?: boolean;
  value: string | null;
  onChange: (contactId: string | null) => void;
}

function Choices({
  nobody,
  value,
  onChoose,
}: Pick<ContactPickerProps, 'nobody' | 'value'> & {
  onChoose: (contact: Contact | null) => void;
}): ReactNode {
  const t = useTranslations('contacts');
  const common = useTranslations('common');
  const messageOf = useErrorMessage();
  const [typed, setTyped] = useState('');
  const [pointedAt, pointAt] = useState('');
  const search = typed.trim();
  const query = useQuery(
    queries.contacts.list.queryOptions({
      input: { search, pageSize: SHOWN },
      placeholderData: keepPreviousData,
    }),
  );
  const contacts = query.data?.results ?? [];
  const choices = search ? contacts : [null, ...contacts];
  const keys = choices.map((contact) => contact?.id ?? 'nobody');

  function note(): string | false {
    if (!query.data) return query.isError ? messageOf(query.error) : common('loading');
    const { count } = query.data;
    if (count === 0) return t(search ? 'picker.noMatches' : 'picker.none');
    return count > SHOWN && t('picker.more', { count: count - SHOWN });
  }

  return (
    <Command
      label={t('search')}
      shouldFilter={false}
      vimBindings={false}
      loop
      value={keys.includes(pointedAt) ? pointedAt : (keys[0] ?? '')}
      onValueChange={pointAt}
      // Until the search has answered, Enter would choose someone from the list before it.
      onKeyDown={(event) => event.key === 'Enter' && query.isPlaceholderData && event.preventDefault()}
    >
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
      <Command.List label={t('title')} hidden={choices.length === 0} className="p-1">
        {choices.map((contact, index) => (
          <Command.Item
            key={keys[index]}
            value={keys[index]}
            onSelect={() => onChoose(contact)}
            className={ITEM}
          >
            <span className="max-w-2/3 shrink-0 truncate">{contact?.name ?? nobody}</span>{' '}
            <span className="min-w-0 flex-1 truncate text-xs text-muted-foreground">
              {contact && (contact.sourceId ?? t('kinds.anonymous'))}
            </span>
            {(contact?.id ?? null) === value && <Check />}
          </Command.Item>
        ))}
      </Command.List>
      <output className="block px-3 py-2 text-xs text-muted-foreground empty:hidden">{note()}</output>
    </Command>
  );
}

/** For admins. An organization can have far more contacts than a list holds, so this one searches. */
export function ContactPicker({ label, isFilter, onChange, ...choices }: ContactPickerProps): ReactNode {
  const t = useTranslations('contacts');
  const client = useQueryClient();
  const [isOpen, setOpen] = useState(false);
  const { value, nobody } = choices;
  const { data, error } = useContact(value);
  const name = isApiError(error, 'NOT_FOUND') ? t('erased') : (data?.name ?? value);
  const chosen = name ?? (isFilter ? null : nobody);

  function choose(contact: Contact | null): void {
    if (contact) client.setQueryData(queries.contacts.get.queryKey({ input: { id: contact.id } }), contact);
    onChange(contact?.id ?? null);
    setOpen(false);
  }

  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <FilterChip label={label} chosen={chosen}>
        <Popover.Trigger
          aria-label={`${label} ${name ?? nobody}`}
          className="absolute inset-0 outline-none"
        />
      </FilterChip>
      <Popover.Portal>
        <Popover.Content
          aria-label={label}
          align="start"
          sideOffset={6}
          collisionPadding={8}
          className="z-50 w-80 animate-pop rounded-lg border bg-surface shadow-lg"
        >
          <Choices {...choices} onChoose={choose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
