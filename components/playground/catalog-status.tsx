import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { Button, ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Link } from '@/components/ui/link';
import { ServerText } from '@/components/ui/server-text';
import { Spinner } from '@/components/ui/spinner';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { CatalogQuery } from './catalog';

/** Why server tools are not listed, or not all of them. Nothing when all is well. */
export function CatalogStatus({ catalog, agentId }: { catalog: CatalogQuery; agentId: string }): ReactNode {
  const t = useTranslations('playground.commands');
  const common = useTranslations('common');
  const doctor = useTranslations('doctor.ask');
  const messageOf = useErrorMessage();
  const viewer = useViewer();
  const retry = (
    <Button size="sm" loading={catalog.isFetching} onClick={() => catalog.refetch()}>
      {common('retry')}
    </Button>
  );

  if (catalog.isPending) {
    return (
      <p className="flex items-center justify-center gap-2 p-3 text-muted-foreground">
        <Spinner />
        {t('loading')}
      </p>
    );
  }
  if (!catalog.data) {
    return (
      <Callout tone="danger" action={retry}>
        {messageOf(catalog.error)}
      </Callout>
    );
  }
  const { results, missing, notOffered } = catalog.data;
  if (results.length + missing.length + notOffered.length === 0) {
    const edit = viewer.can('admin') && (
      <ButtonLink size="sm" href={`/agents?id=${agentId}`}>
        {t('editAgent')}
      </ButtonLink>
    );
    return <Callout action={edit}>{t('none')}</Callout>;
  }
  return (
    <>
      {missing.map(({ toolId, toolName, reason }) => (
        <Callout key={toolId} tone="warning" title={t('missing', { tool: toolName })} action={retry}>
          <ServerText text={reason} />{' '}
          <Link href={`/tools/${toolId}?tab=doctor`} className="link whitespace-nowrap">
            {doctor('button')}
          </Link>
        </Callout>
      ))}
      {notOffered.map(({ toolId, toolName, authSubject }) => (
        <Callout key={toolId} title={t('notOffered', { tool: toolName })}>
          <span className="text-muted-foreground">{t('onlyFor', { authSubject })}</span>
        </Callout>
      ))}
    </>
  );
}
