'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Facts } from '@/components/console/facts';
import { Button, ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { api } from '@/lib/console/api';
import type { AuthorizationPlan, Grant } from '@/lib/features/grants/schemas';
import type { Tool } from '@/lib/features/tools/schemas';
import { CallbackUrlBlocks } from './callback-urls';
import { Scopes } from './grant-row';
import { ScopeDialog } from './scope-dialog';

interface Planned {
  tool: Tool;
  plan: AuthorizationPlan;
}

function ResetRegistration({ tool, plan }: Planned): ReactNode {
  const t = useTranslations('grants.reset');
  const [open, setOpen] = useState(false);
  async function reset(): Promise<void> {
    await api.grants.resetRegistration({ id: tool.id });
    toast.success(t('done'));
  }
  return (
    <>
      <button type="button" className="link" onClick={() => setOpen(true)}>
        {t('action')}
      </button>
      <ConfirmDialog
        open={open}
        onOpenChange={setOpen}
        title={t('title')}
        confirmLabel={t('action')}
        variant="primary"
        onConfirm={reset}
      >
        <p>{t('when')}</p>
        <p className="text-muted-foreground">{t('effect', { issuer: plan.issuer })}</p>
      </ConfirmDialog>
    </>
  );
}

/** Contacts and members cannot trim the list themselves, so the admin's choice is kept in the registry. */
function TrimScopes({ tool, plan, onSaved }: Planned & { onSaved: () => unknown }): ReactNode {
  const t = useTranslations('grants.scopes');
  const common = useTranslations('common');
  const [open, setOpen] = useState(false);
  async function save(scope: string): Promise<void> {
    const { origin, pathname } = new URL(tool.mcpUrl);
    if (tool.registryId) await api.registry.update({ id: tool.registryId, scope });
    else
      await api.registry.create({
        name: tool.displayName,
        remoteMcpUrl: origin + pathname,
        authType: 'oauth',
        scope,
      });
    onSaved();
  }
  const action = (
    <Button size="sm" onClick={() => setOpen(true)}>
      {t('title')}
    </Button>
  );
  return (
    <>
      <Callout tone="warning" action={action}>
        {t('tooMany', { count: plan.scopes.length })}
      </Callout>
      {open && (
        <ScopeDialog
          offered={plan.scopes}
          note={t('savedInRegistry')}
          submitLabel={common('save')}
          onChoose={save}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

/** What discovery found, and what an admin has to do about it. `grant` is the organization's. */
export function ProviderFacts({
  tool,
  plan,
  grant,
  onChange,
}: Planned & { grant: Grant | null; onChange: () => unknown }): ReactNode {
  const t = useTranslations('grants.tool');
  const scopes = grant?.scopes ?? plan.scopes;
  const isWholeList = !grant && plan.scopeSource === 'authorization_server';
  const client = (
    <span className="flex flex-wrap gap-x-3">
      {t(`clients.${plan.client}`)}
      {plan.client === 'registration' && <ResetRegistration tool={tool} plan={plan} />}
    </span>
  );
  return (
    <>
      <Facts
        items={[
          { label: t('provider'), value: <code className="text-xs">{plan.issuer}</code> },
          { label: t('client'), value: client },
          {
            label: t('scopes'),
            value: isWholeList ? (
              t('wholeList', { count: scopes.length })
            ) : scopes.length > 0 ? (
              <Scopes names={scopes} />
            ) : (
              t('noScopes')
            ),
          },
        ]}
      />
      {isWholeList && tool.authSubject !== 'shared' && (
        <TrimScopes tool={tool} plan={plan} onSaved={onChange} />
      )}
      {plan.client === 'missing' && (
        <>
          <Callout
            tone="warning"
            action={
              <ButtonLink
                size="sm"
                href={tool.registryId ? `/registry?id=${tool.registryId}` : `/registry?new=1&tool=${tool.id}`}
              >
                {t('openRegistry')}
              </ButtonLink>
            }
          >
            {t('needsClient')}
          </Callout>
          <CallbackUrlBlocks urls={plan.callbackUrls} />
        </>
      )}
    </>
  );
}
