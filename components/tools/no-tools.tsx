import { useMutation } from '@tanstack/react-query';
import { Plug } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { useViewer } from '@/components/console/viewer';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';

export function NoTools(): ReactNode {
  const t = useTranslations('tools');
  const router = useRouter();
  const messageOf = useErrorMessage();
  const isAdmin = useViewer().can('admin');
  const example = useMutation({
    mutationFn: () => api.tools.addExample(),
    onSuccess: ({ agentId }) => router.push(`/playground?agent=${agentId}`),
    onError: (error) => toast.error(messageOf(error)),
  });
  return (
    <EmptyState
      icon={<Plug />}
      title={t('empty.title')}
      description={t(isAdmin ? 'empty.admin' : 'empty.other')}
    >
      {isAdmin && (
        <>
          <ButtonLink variant="primary" href="/tools/new">
            {t('add.title')}
          </ButtonLink>
          <Button loading={example.isPending || example.isSuccess} onClick={() => example.mutate()}>
            {t('empty.example')}
          </Button>
        </>
      )}
    </EmptyState>
  );
}
