import { useQuery } from '@tanstack/react-query';
import { ChevronDown } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Popover } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { Button } from '@/components/ui/button';
import { PopoverPanel } from '@/components/ui/popover-panel';
import { useLandmark } from '@/components/ui/use-landmark';
import { queries } from '@/lib/console/api';
import { WhoList, type Who } from './who-list';

export function WhoPicker({ who, onChange }: { who: Who; onChange: (who: Who) => void }): ReactNode {
  const t = useTranslations('playground.who');
  const isAdmin = useViewer().can('admin');
  const [open, setOpen] = useState(false);
  const [landmark, triggerRef] = useLandmark();
  const contact = useQuery(
    queries.contacts.get.queryOptions({
      input: { id: who.contact ?? '' },
      enabled: isAdmin && who.contact !== null,
    }),
  );
  const name = who.contact ? (contact.data?.name ?? t('contact')) : t(who.anonymous ? 'anonymous' : 'self');

  function choose(chosen: Who): void {
    setOpen(false);
    if (chosen.contact !== who.contact || chosen.anonymous !== who.anonymous) onChange(chosen);
  }

  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild ref={triggerRef}>
        <Button aria-label={`${t('label')}: ${name}`} className="w-44 min-w-0 shrink pr-2 pl-2.5 font-normal">
          <span className="text-muted-foreground max-sm:hidden">{t('as')}</span>
          <span className="flex-1 truncate text-left">{name}</span>
          <ChevronDown className="text-muted-foreground" />
        </Button>
      </Popover.Trigger>
      <PopoverPanel label={t('label')} container={landmark}>
        <WhoList who={who} onChoose={choose} />
      </PopoverPanel>
    </Popover.Root>
  );
}
