'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Section } from '@/components/console/page';
import type { ListState } from '@/components/console/table/use-list';
import { DialogBody, Drawer } from '@/components/ui/dialog';
import { CreditsCard } from '@/components/usage/credits-card';
import { Ledger } from '@/components/usage/ledger';
import type { OrganizationSummary } from '@/lib/features/organizations/schemas';

/** The page in the URL is that of the organizations. */
function useLedgerPage(): ListState {
  const [page, setPage] = useState(1);
  const move: ListState['move'] = (to) => setPage(to.page ?? 1);
  const fixed = { pageSize: 10, search: '', sort: '', order: 'desc', narrowed: false } as const;
  return { ...fixed, page, move, clear: () => move({}) };
}

export function CreditsDrawer({
  organization,
  onClose,
}: {
  organization: OrganizationSummary;
  onClose: () => void;
}): ReactNode {
  const t = useTranslations('usage');
  const list = useLedgerPage();
  return (
    <Drawer open onOpenChange={onClose} title={organization.name} className="max-w-2xl">
      <DialogBody>
        <CreditsCard organization={organization} credits={organization.credits} />
        <Section title={t('ledger.title')}>
          <Ledger list={list} organizationId={organization.id} />
        </Section>
      </DialogBody>
    </Drawer>
  );
}
