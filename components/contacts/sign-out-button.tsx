import { LogOut } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { api } from '@/lib/console/api';
import type { Contact } from '@/lib/features/contacts/schemas';

export function SignOutButton({ contact: { id, name } }: { contact: Contact }): ReactNode {
  const t = useTranslations('contacts.signOut');
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setAsking(true)}>
        <LogOut />
        {t('label')}
      </Button>
      <ConfirmDialog
        open={isAsking}
        onOpenChange={setAsking}
        title={t('confirm', { name })}
        confirmLabel={t('label')}
        onConfirm={() => api.contacts.signOut({ id }).then(() => toast.success(t('done', { name })))}
      >
        <p>{t('effects')}</p>
      </ConfirmDialog>
    </>
  );
}
