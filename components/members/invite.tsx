'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { FormDialog } from '@/components/console/form-dialog';
import { useForm } from '@/components/console/use-form';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { CodeBlock } from '@/components/ui/code-block';
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { api } from '@/lib/console/api';
import type { CreatedInvitation, InviteInput } from '@/lib/features/members/schemas';
import { RoleField } from './role-field';

export function InvitationLink({
  invitation: { email, url },
  onClose,
}: {
  invitation: CreatedInvitation;
  onClose: () => void;
}): ReactNode {
  const t = useTranslations('members.invite');
  return (
    <Dialog open onOpenChange={onClose} title={t('linkTitle')} className="max-w-lg">
      <DialogBody>
        <p className="wrap-anywhere">{t('passOn', { email })}</p>
        <div data-unsaved>
          <CodeBlock label={t('link')} text={url} />
        </div>
        <Callout tone="warning">{t('shownOnce')}</Callout>
      </DialogBody>
      <DialogFooter>
        <Button variant="primary" onClick={onClose}>
          {t('done')}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

export function Invite({ again, onClose }: { again?: InviteInput; onClose: () => void }): ReactNode {
  const t = useTranslations('members');
  const [invitation, setInvitation] = useState<CreatedInvitation>();
  const initial: InviteInput = { email: again?.email ?? '', role: again?.role ?? 'member' };
  const form = useForm({ initial, submit: (values) => api.members.invite(values), onSuccess: setInvitation });
  if (invitation) return <InvitationLink invitation={invitation} onClose={onClose} />;
  return (
    <FormDialog form={form} title={t('invite.title')} submitLabel={t('invite.submit')} onClose={onClose}>
      <Field name="email" label={t('email')} hint={t(again ? 'invite.againHint' : 'invite.emailHint')}>
        <Input type="email" {...form.text('email')} />
      </Field>
      <RoleField value={form.values.role} onChange={(role) => form.set('role', role)} />
    </FormDialog>
  );
}
