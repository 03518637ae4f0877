import { useMutation } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { CallPart } from '@/lib/chat/schemas';
import { CallArguments } from './call-arguments';
import { useChatActions } from './chat-context';

export function CallApproval({ call, ready }: { call: CallPart; ready: boolean }): ReactNode {
  const t = useTranslations('chat.call');
  const messageOf = useErrorMessage();
  const { decide } = useChatActions();
  const decision = useMutation({ mutationFn: (accept: boolean) => decide(call.id, { accept }) });
  const button = (accept: boolean): ReactNode => (
    <Button
      variant={accept ? 'primary' : 'secondary'}
      disabled={!ready || (decision.isPending && decision.variables !== accept)}
      loading={decision.isPending && decision.variables === accept}
      onClick={({ currentTarget }) => {
        // The button is about to go, and the keyboard's place should not go with it.
        currentTarget.closest('fieldset')?.focus({ preventScroll: true });
        decision.mutate(accept);
      }}
    >
      {t(accept ? 'approve' : 'deny')}
    </Button>
  );
  return (
    <div className="flex flex-col gap-3 border-t p-3">
      <CallArguments call={call} />
      {decision.isError && <Callout tone="danger">{messageOf(decision.error)}</Callout>}
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="flex-1 basis-56 text-muted-foreground">{t('approvalHint')}</p>
        <div className="flex gap-2">
          {button(false)}
          {button(true)}
        </div>
      </div>
    </div>
  );
}
