'use client';

import { CircleOff } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Popover } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { FilterChip } from '@/components/console/table/filter';
import { PopoverPanel } from '@/components/ui/popover-panel';
import { isApiError } from '@/lib/console/errors';
import { ContactChoices } from './contact-choices';
import { useContact } from './use-contact';

const NOBODY = 'nobody';

interface ContactPickerProps {
  label: string;
  /** What it means to choose no contact. */
  nobody: string;
  /** Leaves the chip empty while no contact is chosen, as a filter is. */
  isFilter?: boolean;
  value: string | null;
  onChange: (contactId: string | null) => void;
}

/** For admins. */
export function ContactPicker({ label, nobody, isFilter, value, onChange }: ContactPickerProps): ReactNode {
  const t = useTranslations('contacts');
  const [isOpen, setOpen] = useState(false);
  const { data, error } = useContact(value);
  const name = isApiError(error, 'NOT_FOUND') ? t('erased') : (data?.name ?? value);
  const chosen = name ?? (isFilter ? null : nobody);

  function choose(choice: string): void {
    onChange(choice === NOBODY ? null : choice);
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
      <PopoverPanel label={label}>
        <ContactChoices
          label={t('title')}
          others={[{ value: NOBODY, icon: CircleOff, name: nobody }]}
          value={value ?? NOBODY}
          onChoose={choose}
        />
      </PopoverPanel>
    </Popover.Root>
  );
}
