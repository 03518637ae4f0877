'use client';

import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { FormDialog } from '@/components/console/form-dialog';
import { useForm } from '@/components/console/use-form';
import { InvitationLink } from '@/components/members/invite';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Segmented } from '@/components/ui/segmented';
import { api } from '@/lib/console/api';
import type { CreatedInvitation } from '@/lib/features/members/schemas';
import type { OrganizationSummary } from '@/lib/features/organizations/schemas';

const OWNERS = ['me', 'other'] as const;

export function CreateOrganization({ onClose }: { onClose: () => Promise<unknown> }): ReactNode {
  const t = useTranslations('members.organizations');
  const router = useRouter();
  const [invitation, setInvitation] = useState<CreatedInvitation>();
  const form = useForm({
    initial: { name: '', owner: 'me' as (typeof OWNERS)[number], ownerEmail: '' },
    submit: ({ name, owner, ownerEmail }) =>
      api.organizations.create(owner === 'me' ? { name } : { name, ownerEmail }),
    async onSuccess(created) {
      if (created.invitation) return setInvitation(created.invitation);
      await onClose();
      // The switcher's list comes with the layout.
      router.refresh();
    },
  });
  if (invitation) return <InvitationLink invitation={invitation} onClose={onClose} />;
  const { owner } = form.values;
  return (
    <FormDialog form={form} title={t('createTitle')} submitLabel={t('create')} onClose={onClose}>
      <Field name="name" label={t('name')}>
        <Input {...form.text('name')} />
      </Field>
      <Field name="owner" label={t('owner')} hint={t(`ownerHints.${owner}`)}>
        <Segmented
          value={owner}
          onValueChange={(value) => form.set('owner', value)}
          options={OWNERS.map((value) => ({ value, label: t(`ownerChoices.${value}`) }))}
        />
      </Field>
      {owner === 'other' && (
        <Field name="ownerEmail" label={t('ownerEmail')}>
          <Input type="email" {...form.text('ownerEmail')} />
        </Field>
      )}
    </FormDialog>
  );
}

export function InviteOwner({
  organization: { id, name, invitedOwner },
  onClose,
}: {
  organization: OrganizationSummary;
  onClose: () => void;
}): ReactNode {
  const t = useTranslations('members');
  const [invitation, setInvitation] = useState<CreatedInvitation>();
  const form = useForm({
    initial: { email: invitedOwner ?? '' },
    submit: ({ email }) => api.organizations.inviteOwner({ id, email }),
    onSuccess: setInvitation,
  });
  if (invitation) return <InvitationLink invitation={invitation} onClose={onClose} />;
  return (
    <FormDialog
      form={form}
      title={t('organizations.inviteTitle', { name })}
      submitLabel={t('invite.submit')}
      onClose={onClose}
    >
      <Field name="email" label={t('organizations.ownerEmail')} hint={t('invite.againHint')}>
        <Input type="email" {...form.text('email')} />
      </Field>
    </FormDialog>
  );
}
