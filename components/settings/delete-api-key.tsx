import { Trash2 } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { RelativeTime } from '@/components/ui/time';
import { api } from '@/lib/console/api';
import type { ApiKey } from '@/lib/features/api-keys/schemas';

export function DeleteApiKey({ apiKey: { id, name, lastUsedAt, agents } }: { apiKey: ApiKey }): ReactNode {
  const t = useTranslations('settings.apiKeys');
  const format = useFormatter();
  const [open, setOpen] = useState(false);
  async function remove(): Promise<void> {
    await api.apiKeys.delete({ id });
    toast.success(t('deleted'));
  }
  return (
    <>
      <Button
        variant="ghost"
        size="icon-sm"
        className="flex"
        aria-label={t('delete', { name })}
        onClick={() => setOpen(true)}
      >
        <Trash2 />
      </Button>
      <ConfirmDialog
        open={open}
        onOpenChange={setOpen}
        title={t('deleteTitle', { name })}
        confirmLabel={t('deleteConfirm')}
        onConfirm={remove}
      >
        <p>{t('deleteEffect')}</p>
        {agents.length > 1 && (
          <p>{t('deleteAgents', { names: format.list(agents.map((agent) => agent.name)) })}</p>
        )}
        <p className="text-muted-foreground">
          {lastUsedAt
            ? t.rich('deleteUsed', { time: () => <RelativeTime value={lastUsedAt} /> })
            : t('deleteUnused')}
        </p>
      </ConfirmDialog>
    </>
  );
}
