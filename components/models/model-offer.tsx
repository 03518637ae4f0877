import { useMutation, useQuery } from '@tanstack/react-query';
import { useFormatter, useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { agentChoices } from '@/components/chat/choices';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api, queries } from '@/lib/console/api';
import type { Agent } from '@/lib/features/agents/schemas';
import type { Model } from '@/lib/features/models/schemas';

/** With only one model there is nothing to choose, so agents that lack one get it in a click. */
export function ModelOffer({ model }: { model: Model }): ReactNode {
  const t = useTranslations('models.offer');
  const format = useFormatter();
  const router = useRouter();
  const messageOf = useErrorMessage();
  const { data } = useQuery(agentChoices(queries));
  const give = useMutation({
    mutationFn: (agents: Agent[]) =>
      Promise.all(agents.map(({ id }) => api.agents.update({ id, modelId: model.id }))),
    onSuccess: ([first]) => router.push(`/playground?agent=${first?.id}`),
    onError: (error) => toast.error(messageOf(error)),
  });
  // The offer stays as it was until the playground has opened.
  const isGiving = give.isPending || give.isSuccess;
  const agents = isGiving ? give.variables : data?.filter(({ modelId }) => !modelId);
  if (!agents?.length) return null;
  const action = (
    <Button variant="primary" size="sm" loading={isGiving} onClick={() => give.mutate(agents)}>
      {t('action')}
    </Button>
  );
  return (
    <Callout tone="accent" title={t('title', { count: agents.length })} action={action}>
      {t('description', { model: model.name, agents: format.list(agents.map(({ name }) => name)) })}
    </Callout>
  );
}
