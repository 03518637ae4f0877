import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Card } from '@/components/console/settings-card';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { api } from '@/lib/console/api';
import type { Contact } from '@/lib/features/contacts/schemas';

export function EraseCard({ contact }: { contact: Contact }): ReactNode {
  const t = useTranslations('contacts');
  const router = useRouter();
  const [confirming, setConfirming] = useState(false);
  const { id, name, credentialCount, grantCount, conversationCount } = contact;

  async function erase(): Promise<void> {
    await api.contacts.delete({ id });
    toast.success(t('erase.done', { name }));
    router.replace('/contacts');
  }

  const button = (
    <Button variant="danger" size="sm" onClick={() => setConfirming(true)}>
      {t('erase.title')}
    </Button>
  );
  return (
    <>
      <Card
        danger
        title={t('erase.title')}
        description={t('erase.description')}
        note={t('erase.note')}
        actions={button}
      />
      <ConfirmDialog
        open={confirming}
        onOpenChange={setConfirming}
        title={t('erase.confirm', { name })}
        confirmLabel={t('erase.title')}
        onConfirm={erase}
      >
        <p>{t('erase.goes')}</p>
        <ul className="list-disc pl-5">
          <li>{t('erase.details')}</li>
          {credentialCount > 0 && <li>{t('credentialCount', { count: credentialCount })}</li>}
          {grantCount > 0 && <li>{t('erase.grants', { count: grantCount })}</li>}
          {conversationCount > 0 && <li>{t('erase.conversations', { count: conversationCount })}</li>}
          <li>{t('erase.executions')}</li>
        </ul>
      </ConfirmDialog>
    </>
  );
}
