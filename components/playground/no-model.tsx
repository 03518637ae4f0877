import { useMutation, useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { modelChoices } from '@/components/chat/choices';
import { useViewer } from '@/components/console/viewer';
import { Button, ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Select } from '@/components/ui/input';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api, queries } from '@/lib/console/api';

export function NoModel({ agentId }: { agentId: string }): ReactNode {
  const t = useTranslations('playground.noModel');
  const messageOf = useErrorMessage();
  const isAdmin = useViewer().can('admin');
  const query = useQuery({ ...modelChoices(queries), enabled: isAdmin });
  const models = query.data ?? [];
  const [chosen, setChosen] = useState<string>();
  const modelId = chosen ?? models[0]?.id;
  const update = useMutation({ mutationFn: () => api.agents.update({ id: agentId, modelId }) });

  const action = modelId ? (
    <div className="flex min-w-0 gap-2">
      <Select
        aria-label={t('choose')}
        value={modelId}
        onChange={(event) => setChosen(event.target.value)}
        className="max-w-48"
      >
        {models.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </Select>
      <Button loading={update.isPending} onClick={() => update.mutate()}>
        {t('use')}
      </Button>
    </div>
  ) : (
    <ButtonLink size="sm" href="/models?new=1">
      {t('add')}
    </ButtonLink>
  );

  return (
    <Callout action={isAdmin && action} className="py-2">
      <span className="font-medium">{t('title')}</span>{' '}
      <span className="text-muted-foreground max-sm:hidden">{t(isAdmin ? 'admin' : 'other')}</span>
      {update.isError && (
        <p role="alert" className="text-danger">
          {messageOf(update.error)}
        </p>
      )}
    </Callout>
  );
}
