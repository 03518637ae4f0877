'use client';

import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { Dialog } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { Modal } from '@/components/ui/dialog';
import { Kbd } from '@/components/ui/kbd';
import { useCommands } from './use-commands';

const KEYS = [
  ['↑↓', 'move'],
  ['↵', 'choose'],
  ['Esc', 'close'],
] as const;

function Commands({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations('shell.palette');
  const [typed, setTyped] = useState('');
  const groups = useCommands(typed);
  return (
    <Command
      label={t('title')}
      shouldFilter={false}
      vimBindings={false}
      loop
      className="flex min-h-0 flex-col"
    >
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search className="text-muted-foreground" />
        <Command.Input
          value={typed}
          onValueChange={setTyped}
          maxLength={200}
          placeholder={t('placeholder')}
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-muted-foreground pointer-coarse:text-lg"
        />
      </div>
      {groups.length === 0 && (
        <output className="py-10 text-center text-muted-foreground">{t('empty')}</output>
      )}
      <Command.List
        label={t('title')}
        hidden={groups.length === 0}
        className="max-h-96 scroll-py-8 overflow-y-auto px-1.5 pb-1.5"
      >
        {groups.map(({ heading, commands }) => (
          <Command.Group
            key={heading}
            heading={<p className="px-2.5 pt-2.5 pb-1 text-xs text-muted-foreground">{heading}</p>}
            value={heading}
          >
            {commands.map(({ id, label, Icon, run }) => (
              <Command.Item
                key={id}
                value={id}
                onSelect={() => {
                  onClose();
                  run();
                }}
                className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-muted"
              >
                <Icon className="text-muted-foreground" />
                <span className="truncate">{label}</span>
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      <div
        aria-hidden
        className="flex gap-4 border-t bg-subtle px-4 py-2 text-xs text-muted-foreground max-md:hidden"
      >
        {KEYS.map(([key, name]) => (
          <span key={name} className="flex items-center gap-1.5">
            <Kbd>{key}</Kbd>
            {t(name)}
          </span>
        ))}
      </div>
    </Command>
  );
}

export function Palette({ open, onClose }: { open: boolean; onClose: () => void }): ReactNode {
  const t = useTranslations('shell.palette');
  return (
    <Modal
      open={open}
      onOpenChange={onClose}
      className="inset-x-3 top-[12dvh] mx-auto max-h-[76dvh] max-w-xl animate-pop rounded-xl"
    >
      <Dialog.Title className="sr-only">{t('title')}</Dialog.Title>
      <Commands onClose={onClose} />
    </Modal>
  );
}
