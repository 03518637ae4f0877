'use client';

import { useQueryClient } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { api, queries } from '@/lib/console/api';
import type { Grant } from '@/lib/features/grants/schemas';

/** With `isOwn`, the grant is the signed-in member's, which takes no admin. */
export function DisconnectButton({
  grant: { tool, holder },
  isOwn,
}: {
  grant: Grant;
  isOwn?: boolean;
}): ReactNode {
  const t = useTranslations('grants.disconnect');
  const client = useQueryClient();
  const [open, setOpen] = useState(false);
  const names = { tool: tool.name, holder: holder.name };
  const whose = isOwn ? 'own' : holder.kind === 'organization' ? 'organization' : 'person';

  async function disconnect(): Promise<void> {
    await (isOwn
      ? api.grants.revoke({ id: tool.id })
      : api.grants.delete({ id: tool.id, holderId: holder.id }));
    // The tool's page reads these only when told to.
    void client.invalidateQueries({ queryKey: queries.tools.key({ input: { id: tool.id } }) });
    toast.success(t('done', names));
  }

  return (
    <>
      <Button
        variant="ghost"
        size="sm"
        aria-label={t(whose === 'person' ? 'labelPerson' : 'label', names)}
        onClick={() => setOpen(true)}
      >
        {t('action')}
      </Button>
      <ConfirmDialog
        open={open}
        onOpenChange={setOpen}
        title={t('title', names)}
        confirmLabel={t('action')}
        onConfirm={disconnect}
      >
        <p>{t(whose, names)}</p>
        <p className="text-muted-foreground">{t('revoked')}</p>
      </ConfirmDialog>
    </>
  );
}
