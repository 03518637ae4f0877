'use client';

import { useQuery } from '@tanstack/react-query';
import { Link2, Link2Off } from 'lucide-react';
import { useFormatter, useNow, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { LoadFailure } from '@/components/console/load-failure';
import { Section } from '@/components/console/page';
import { Rows, type Column } from '@/components/console/table/rows';
import { useViewer } from '@/components/console/viewer';
import { useFirstRows } from '@/components/tools/show-more';
import { Badge } from '@/components/ui/badge';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { MenuItem } from '@/components/ui/menu';
import { api, queries } from '@/lib/console/api';
import type { Invitation } from '@/lib/features/members/schemas';
import { Invite } from './invite';
import { allInvitations } from './list-params';
import { RowMenu } from './row-menu';

function InvitationActions({
  invitation: { id, email },
  onRenew,
}: {
  invitation: Invitation;
  onRenew: () => void;
}): ReactNode {
  const t = useTranslations('members.invitations');
  const [revoking, setRevoking] = useState(false);
  async function revoke(): Promise<void> {
    await api.invitations.delete({ id });
    toast.success(t('revoked'));
  }
  return (
    <>
      <RowMenu name={email}>
        <MenuItem onSelect={onRenew}>
          <Link2 />
          {t('renew')}
        </MenuItem>
        <MenuItem danger onSelect={() => setRevoking(true)}>
          <Link2Off />
          {t('revoke')}
        </MenuItem>
      </RowMenu>
      <ConfirmDialog
        open={revoking}
        onOpenChange={setRevoking}
        title={t('revokeTitle')}
        confirmLabel={t('revoke')}
        onConfirm={revoke}
      >
        <p>{t('revokeEffect', { email })}</p>
      </ConfirmDialog>
    </>
  );
}

/** Shown only while there are some. */
export function Invitations(): ReactNode {
  const t = useTranslations('members');
  const common = useTranslations('common');
  const format = useFormatter();
  const now = useNow({ updateInterval: 60_000 });
  const { can } = useViewer();
  const query = useQuery(allInvitations(queries));
  // Kept here and not in the row, which a new link replaces.
  const [renewing, setRenewing] = useState<Invitation | null>(null);
  const { data } = query;
  const [shown, more] = useFirstRows(data ?? [], 25);
  if (!data?.length && !query.isError) return null;

  const columns: Column<Invitation>[] = [
    {
      header: t('email'),
      cell: ({ email, isExpired }) => (
        <span className="flex items-center gap-2">
          <span className="truncate">{email}</span>
          {isExpired && <Badge tone="warning">{t('expired')}</Badge>}
        </span>
      ),
    },
    {
      header: t('role'),
      className: 'w-24 sm:w-32',
      cell: ({ role }) => <Badge>{common(`roles.${role}`)}</Badge>,
    },
    {
      header: t('expires'),
      from: 'sm',
      className: 'w-36 text-muted-foreground',
      cell: ({ expiresAt }) => (
        <time dateTime={expiresAt} suppressHydrationWarning>
          {format.relativeTime(new Date(expiresAt), { now, unit: 'day' })}
        </time>
      ),
    },
    {
      header: common('actions'),
      hideHeader: true,
      className: 'w-14',
      cell: (row) => can(row.role) && <InvitationActions invitation={row} onRenew={() => setRenewing(row)} />,
    },
  ];
  return (
    <Section title={t('invitations.title')}>
      <div className="panel overflow-hidden">
        {data ? (
          <Rows label={t('invitations.title')} columns={columns} rows={shown} />
        ) : (
          <LoadFailure query={query} />
        )}
        {more}
      </div>
      {renewing && <Invite again={renewing} onClose={() => setRenewing(null)} />}
    </Section>
  );
}
