'use client';

import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';
import { isApiError } from '@/lib/console/errors';
import type { CallbackUrls, Grant } from '@/lib/features/grants/schemas';
import { CallbackUrlBlocks } from './callback-urls';
import { ScopeDialog } from './scope-dialog';

interface AuthorizeButtonProps extends Omit<ComponentProps<typeof Button>, 'onClick' | 'loading'> {
  toolId: string;
  contactId?: string;
  grant: Grant | null;
  /** By default this tab goes to the provider. */
  onLink?: (url: string) => void;
}

/** Starts an authorization. An admin first sees the scopes, when they would be all that the provider has. */
export function AuthorizeButton({
  toolId: id,
  contactId,
  grant,
  onLink,
  ...button
}: AuthorizeButtonProps): ReactNode {
  const t = useTranslations('grants');
  const common = useTranslations('common');
  const messageOf = useErrorMessage();
  const isAdmin = useViewer().can('admin');

  async function authorize(scope?: string): Promise<void> {
    const { url } = await api.grants.authorize({ id, contactId, scope });
    if (onLink) onLink(url);
    else location.assign(url);
  }

  const start = useMutation({
    async mutationFn() {
      const plan = isAdmin ? await api.grants.plan({ id }) : null;
      if (plan?.scopeSource === 'authorization_server' && plan.client !== 'missing') return plan.scopes;
      await authorize();
      return null;
    },
  });
  const urls =
    isAdmin && isApiError(start.error) && (start.error.data?.callbackUrls as CallbackUrls | undefined);
  const wanted = grant?.wantedScopes ?? [];

  return (
    <>
      <Button {...button} loading={start.isPending} onClick={() => start.mutate()} />
      {start.data && (
        <ScopeDialog
          offered={[...new Set([...start.data, ...wanted])]}
          chosen={grant ? [...grant.scopes, ...wanted] : undefined}
          submitLabel={t('scopes.continue')}
          onChoose={authorize}
          onClose={start.reset}
        />
      )}
      {start.isError && (
        <Dialog open onOpenChange={start.reset} title={t('cannotStart')} className="max-w-lg">
          <DialogBody>
            {!isAdmin && <p>{t('askAdmin')}</p>}
            <Callout tone="danger">{messageOf(start.error)}</Callout>
            {urls && <CallbackUrlBlocks urls={urls} />}
          </DialogBody>
          <DialogFooter>
            <Button onClick={start.reset}>{common('close')}</Button>
          </DialogFooter>
        </Dialog>
      )}
    </>
  );
}
