import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { Button, ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { ServerText } from '@/components/ui/server-text';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { isApiError } from '@/lib/console/errors';
import type { Tool } from '@/lib/features/tools/schemas';
import type { CatalogQuery } from '../use-tool';

export interface CatalogProps {
  tool: Tool;
  catalog: CatalogQuery;
  /** The contact that the catalog is listed as. */
  contactId: string | null;
  openTab: (tab: 'settings' | 'authorization' | 'doctor') => void;
}

/** Whether the catalog was refused for who asked, and not because the server is broken. */
function isRefusal(error: unknown): boolean {
  if (!isApiError(error)) return false;
  return (
    ['AUTHORIZATION_REQUIRED', 'TOOL_NOT_ALLOWED'].includes(error.code) ||
    error.data?.cause === 'unauthorized'
  );
}

export function CatalogFailure({ tool, catalog, contactId, openTab }: CatalogProps): ReactNode {
  const t = useTranslations('tools.picker');
  const common = useTranslations('common');
  const doctor = useTranslations('doctor');
  const messageOf = useErrorMessage();
  const isAdmin = useViewer().can('admin');
  const { error } = catalog;
  const { authSubject } = tool;
  const withRetry = (action: ReactNode): ReactNode => (
    <div className="flex flex-wrap gap-2">
      {action}
      <Button size="sm" loading={catalog.isFetching} onClick={() => catalog.refetch()}>
        {common('retry')}
      </Button>
    </div>
  );
  const tabButton = (tab: Parameters<typeof openTab>[0], label: string): ReactNode => (
    <Button size="sm" onClick={() => openTab(tab)}>
      {label}
    </Button>
  );

  if (contactId && isRefusal(error)) {
    const open = (
      <ButtonLink size="sm" href={`/contacts/${contactId}`}>
        {t('refused.action')}
      </ButtonLink>
    );
    return (
      <Callout tone="warning" title={t('refused.title')} action={withRetry(open)}>
        {messageOf(error)}
      </Callout>
    );
  }

  const awaitsSignIn = !contactId && tool.status === 'needs_authorization' && (!error || isRefusal(error));
  if (!awaitsSignIn) {
    const check = (
      <>
        {tabButton('doctor', doctor('ask.button'))}
        {isAdmin && tabButton('settings', t('failure.action'))}
      </>
    );
    return (
      <Callout
        tone="danger"
        title={t(catalog.data ? 'failure.stale' : 'failure.title')}
        action={withRetry(check)}
      >
        {error ? messageOf(error) : <ServerText text={tool.lastError} />}
      </Callout>
    );
  }

  const actions = {
    shared: isAdmin && tabButton('authorization', t('awaits.sharedAction')),
    contact: null,
    member: (
      <ButtonLink size="sm" href="/connectors">
        {t('awaits.memberAction')}
      </ButtonLink>
    ),
  };
  return (
    <Callout
      tone={authSubject === 'shared' ? 'warning' : 'neutral'}
      title={t(`awaits.${authSubject}`)}
      action={actions[authSubject]}
    >
      {t(`awaits.${authSubject}Hint`, { isAdmin: String(isAdmin) })}
    </Callout>
  );
}
