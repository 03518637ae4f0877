import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Card } from '@/components/console/settings-card';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { api } from '@/lib/console/api';
import type { Inbox } from '@/lib/features/inboxes/schemas';

export function DeleteCard({ inbox: { id, name } }: { inbox: Inbox }): ReactNode {
  const t = useTranslations('inboxes.delete');
  const editor = useTranslations('common.editor');
  const router = useRouter();
  const [isAsking, setAsking] = useState(false);
  const button = (
    <Button variant="danger" size="sm" onClick={() => setAsking(true)}>
      {t('title')}
    </Button>
  );
  async function remove(): Promise<void> {
    await api.inboxes.delete({ id });
    toast.success(editor('deleted', { name }));
    router.replace('/inboxes');
  }
  return (
    <Card danger title={t('title')} description={t('effects')} note={t('note')} actions={button}>
      <ConfirmDialog
        open={isAsking}
        onOpenChange={setAsking}
        title={editor('delete', { name })}
        confirmLabel={t('title')}
        onConfirm={remove}
      >
        <p>{t('effects')}</p>
      </ConfirmDialog>
    </Card>
  );
}
