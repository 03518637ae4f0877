'use client';

import { LogOut, ScrollText, UserRoundCog, UserRoundMinus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { FormDialog } from '@/components/console/form-dialog';
import { useForm } from '@/components/console/use-form';
import { useViewer } from '@/components/console/viewer';
import { Callout } from '@/components/ui/callout';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Link } from '@/components/ui/link';
import { MenuItem } from '@/components/ui/menu';
import { api } from '@/lib/console/api';
import { roleCovers } from '@/lib/features/members/roles';
import type { Member } from '@/lib/features/members/schemas';
import { LeaveDialog } from './leave';
import { MadeKeys } from './made-keys';
import { RoleField } from './role-field';
import { RowMenu } from './row-menu';

function ChangeRole({
  member,
  isSelf,
  onClose,
}: {
  member: Member;
  isSelf: boolean;
  onClose: () => void;
}): ReactNode {
  const t = useTranslations('members.changeRole');
  const form = useForm({
    initial: { role: member.role, keepApiKeys: false },
    submit: (values) => api.members.update({ id: member.id, ...values }),
    // One's own role decides what the whole console shows.
    onSuccess: () => (isSelf ? location.reload() : onClose()),
  });
  return (
    <FormDialog
      form={form}
      title={t('title', { name: member.name })}
      submitLabel={t('action')}
      onClose={onClose}
    >
      <RoleField value={form.values.role} onChange={(role) => form.set('role', role)} />
      {!roleCovers(form.values.role, member.role) && (
        <MadeKeys
          id={member.id}
          role={form.values.role}
          keep={form.values.keepApiKeys}
          onKeep={(keep) => form.set('keepApiKeys', keep)}
        />
      )}
      {isSelf && form.dirty && <Callout tone="warning">{t('own')}</Callout>}
    </FormDialog>
  );
}

export function MemberActions({ member }: { member: Member }): ReactNode {
  const t = useTranslations('members');
  const viewer = useViewer();
  const [dialog, setDialog] = useState<'role' | 'remove' | 'leave' | null>(null);
  const [keepApiKeys, setKeepApiKeys] = useState(false);
  function close(): void {
    setDialog(null);
    setKeepApiKeys(false);
  }
  const { id, name, userId } = member;
  const isSelf = userId === viewer.id;

  async function remove(): Promise<void> {
    await api.members.delete({ id, keepApiKeys });
    toast.success(t('remove.done', { name }));
  }

  return (
    <>
      <RowMenu name={name}>
        <MenuItem asChild>
          <Link href={`/settings/audit-trail?actorId=${userId}`}>
            <ScrollText />
            {t('activity')}
          </Link>
        </MenuItem>
        {viewer.can(member.role) && (
          <>
            <MenuItem onSelect={() => setDialog('role')}>
              <UserRoundCog />
              {t('changeRole.action')}
            </MenuItem>
            <MenuItem danger onSelect={() => setDialog(isSelf ? 'leave' : 'remove')}>
              {isSelf ? <LogOut /> : <UserRoundMinus />}
              {t(isSelf ? 'leave.confirm' : 'remove.confirm')}
            </MenuItem>
          </>
        )}
      </RowMenu>
      {dialog === 'role' && <ChangeRole member={member} isSelf={isSelf} onClose={close} />}
      <LeaveDialog open={dialog === 'leave'} onOpenChange={close} />
      <ConfirmDialog
        open={dialog === 'remove'}
        onOpenChange={close}
        title={t('remove.title', { name })}
        confirmLabel={t('remove.confirm')}
        onConfirm={remove}
      >
        <p>{t('remove.effect', { email: member.email })}</p>
        <MadeKeys id={id} keep={keepApiKeys} onKeep={setKeepApiKeys} />
      </ConfirmDialog>
    </>
  );
}
