import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Affected } from '@/components/console/affected';
import { Card } from '@/components/console/settings-card';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { api } from '@/lib/console/api';
import type { Tool } from '@/lib/features/tools/schemas';
import { SwitchButton } from '../switch-tool';

export function SwitchCard({ tool }: { tool: Tool }): ReactNode {
  const t = useTranslations('tools.switch');
  return (
    <Card
      title={t('title')}
      description={t('description')}
      note={t(tool.isActive ? 'noteOn' : 'noteOff')}
      actions={<SwitchButton tool={tool} />}
    />
  );
}

export function DeleteCard({ tool }: { tool: Tool }): ReactNode {
  const t = useTranslations('tools.delete');
  const router = useRouter();
  const [confirming, setConfirming] = useState(false);
  const { id, displayName: name, agents, credentialCount, grantCount } = tool;

  async function remove(): Promise<void> {
    await api.tools.delete({ id });
    toast.success(t('done', { name }));
    router.replace('/tools');
  }

  const button = (
    <Button variant="danger" size="sm" onClick={() => setConfirming(true)}>
      {t('title')}
    </Button>
  );
  return (
    <>
      <Card
        danger
        title={t('title')}
        description={t('description')}
        note={t('usedBy', { count: agents.length })}
        actions={button}
      />
      <ConfirmDialog
        open={confirming}
        onOpenChange={setConfirming}
        title={t('confirm', { name })}
        confirmLabel={t('title')}
        onConfirm={remove}
      >
        <p>{t('description')}</p>
        {credentialCount > 0 && <p>{t('credentials', { count: credentialCount })}</p>}
        {grantCount > 0 && <p>{t('grants', { count: grantCount })}</p>}
        <Affected items={agents}>{t('agents', { count: agents.length })}</Affected>
      </ConfirmDialog>
    </>
  );
}
