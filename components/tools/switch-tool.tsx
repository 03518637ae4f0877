import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { useViewer } from '@/components/console/viewer';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { Tool } from '@/lib/features/tools/schemas';
import { useSaveTool } from './use-tool';

export function SwitchButton({ tool }: { tool: Tool }): ReactNode {
  const t = useTranslations('tools.switch');
  const messageOf = useErrorMessage();
  const save = useSaveTool(tool.id);
  const flip = useMutation({
    mutationFn: () => save({ isActive: !tool.isActive }),
    onError: (error) => toast.error(messageOf(error)),
  });
  return (
    <Button size="sm" loading={flip.isPending} onClick={() => flip.mutate()}>
      {t(tool.isActive ? 'off' : 'on')}
    </Button>
  );
}

export function SwitchedOff({ tool }: { tool: Tool }): ReactNode {
  const t = useTranslations('tools.switch');
  const isAdmin = useViewer().can('admin');
  return <Callout action={isAdmin && <SwitchButton tool={tool} />}>{t('isOff')}</Callout>;
}
