'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Plus, ShieldCheck } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Facts } from '@/components/console/facts';
import { Page } from '@/components/console/page';
import { DataTable } from '@/components/console/table/data-table';
import type { Column } from '@/components/console/table/rows';
import { useList, useOpenRow } from '@/components/console/table/use-list';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { DialogBody, DialogFooter, Drawer } from '@/components/ui/dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { DateTime } from '@/components/ui/time';
import { api, queries } from '@/lib/console/api';
import type { CertificateException } from '@/lib/features/certificates/schemas';
import { AddException } from './add-exception';
import { CertificateFacts } from './certificate-facts';
import { operatorList } from './list-params';

function Reach({ exception: { tool } }: { exception: CertificateException }): ReactNode {
  const t = useTranslations('members.certificates');
  return tool ? t('onlyTool', tool) : t('everything');
}

function ExceptionDrawer({
  exception,
  onClose,
}: {
  exception: CertificateException;
  onClose: () => void;
}): ReactNode {
  const t = useTranslations('members.certificates');
  const [deleting, setDeleting] = useState(false);
  const { id, hostname, tool, trust, note, createdAt } = exception;
  async function remove(): Promise<void> {
    await api.certificateExceptions.delete({ id });
    toast.success(t('deleted'));
    onClose();
  }
  return (
    <Drawer open onOpenChange={onClose} title={hostname}>
      <DialogBody>
        {tool && tool.hostname !== hostname && <Callout tone="warning">{t('toolMoved', tool)}</Callout>}
        <Facts
          items={[
            { label: t('appliesTo'), value: <Reach exception={exception} /> },
            { label: t('trust'), value: t(`trusts.${trust}`) },
            note && { label: t('note'), value: note },
            { label: t('added'), value: <DateTime value={createdAt} /> },
          ]}
        />
        <CertificateFacts certificate={exception} />
      </DialogBody>
      <DialogFooter>
        <Button variant="danger" onClick={() => setDeleting(true)}>
          {t('delete')}
        </Button>
      </DialogFooter>
      <ConfirmDialog
        open={deleting}
        onOpenChange={setDeleting}
        title={t('deleteTitle', { hostname })}
        confirmLabel={t('delete')}
        onConfirm={remove}
      >
        <p>{t('deleteEffect')}</p>
      </ConfirmDialog>
    </Drawer>
  );
}

export function Certificates(): ReactNode {
  const t = useTranslations('members.certificates');
  const members = useTranslations('members');
  const format = useFormatter();
  const list = useList(operatorList);
  const { page, pageSize } = list;
  const query = useQuery(
    queries.certificateExceptions.list.queryOptions({
      input: { page, pageSize },
      placeholderData: keepPreviousData,
    }),
  );
  const [adding, setAdding] = useQueryState('new');
  const [id, open] = useOpenRow();
  const opened = query.data?.results.find((exception) => exception.id === id);

  const columns: Column<CertificateException>[] = [
    {
      header: t('hostname'),
      cell: (exception) => (
        <>
          <span className="font-medium">{exception.hostname}</span>
          <span className="block truncate text-xs text-muted-foreground sm:hidden">
            <Reach exception={exception} />
          </span>
        </>
      ),
    },
    { header: t('appliesTo'), from: 'sm', cell: (exception) => <Reach exception={exception} /> },
    {
      header: t('trust'),
      from: 'lg',
      className: 'w-44',
      cell: ({ trust }) => <Badge>{t(`trusts.${trust}`)}</Badge>,
    },
    { header: t('subject'), from: 'xl', className: 'text-muted-foreground', cell: ({ subject }) => subject },
    {
      header: members('expires'),
      className: 'w-32 text-muted-foreground',
      cell: ({ isExpired, expiresAt }) =>
        isExpired ? (
          <Badge tone="danger">{members('expired')}</Badge>
        ) : (
          format.dateTime(new Date(expiresAt), { dateStyle: 'medium', timeZone: 'UTC' })
        ),
    },
  ];
  const add = (
    <Button variant="primary" onClick={() => setAdding('1')}>
      <Plus />
      {t('add')}
    </Button>
  );
  return (
    <Page title={t('title')} description={t('description')} actions={query.data?.count !== 0 && add}>
      <DataTable
        label={t('title')}
        list={list}
        query={query}
        columns={columns}
        open="drawer"
        empty={
          <EmptyState icon={<ShieldCheck />} title={t('emptyTitle')} description={t('emptyDescription')}>
            {add}
          </EmptyState>
        }
      />
      {adding && <AddException onClose={() => setAdding(null)} />}
      {opened && <ExceptionDrawer exception={opened} onClose={() => open(null)} />}
    </Page>
  );
}
