'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { useContact } from '@/components/contacts/use-contact';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { DialogFooter } from '@/components/ui/dialog';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api, queries } from '@/lib/console/api';
import { isApiError } from '@/lib/console/errors';
import type { Execution } from '@/lib/features/executions/schemas';

/** Why the logged input is not what was sent, if it is not. */
function obstacleTo({ input, inputCut }: Execution): 'cut' | 'redacted' | undefined {
  if (inputCut) return 'cut';
  return JSON.stringify(input).includes('[redacted]') ? 'redacted' : undefined;
}

interface Runner {
  obstacle?: 'erased';
  /** Names who it would run as. */
  label?: string;
  isKnown?: boolean;
}

/** It runs as its contact or not at all. On a member's tool it can only run as the viewer, and says so. */
function useRunner({ toolId, contactId }: Execution): Runner {
  const t = useTranslations('executions.runAgain');
  const contact = useContact(contactId);
  const tool = useQuery(queries.tools.get.queryOptions({ input: { id: toolId }, enabled: !contactId }));
  if (!contactId)
    return { label: t(tool.data?.authSubject === 'member' ? 'asYou' : 'label'), isKnown: !tool.isPending };
  if (isApiError(contact.error, 'NOT_FOUND')) return { obstacle: 'erased' };
  return {
    label: contact.data ? t('asContact', { contact: contact.data.name }) : t('label'),
    isKnown: !contact.isPending,
  };
}

export function RunAgain({
  execution,
  onRan,
}: {
  execution: Execution;
  onRan: (id: string) => void;
}): ReactNode {
  const t = useTranslations('executions.runAgain');
  const messageOf = useErrorMessage();
  const [confirming, setConfirming] = useState(false);
  const { toolId, toolName, serverToolName: name, category, input, contactId } = execution;
  const runner = useRunner(execution);
  const obstacle = runner.obstacle ?? obstacleTo(execution);

  async function run(): Promise<void> {
    const answer = await api.tools.call({
      id: toolId,
      name,
      contactId,
      arguments: input as Record<string, unknown>,
    });
    toast.success(t('done'));
    onRan(answer.executionId);
  }
  const read = useMutation({ mutationFn: run, onError: (error) => toast.error(messageOf(error)) });

  return (
    <DialogFooter>
      {obstacle ? (
        <p className="flex-1 text-muted-foreground">{t(obstacle)}</p>
      ) : (
        <Button
          className="h-auto min-h-8 max-w-full py-1 whitespace-normal"
          disabled={!runner.isKnown}
          loading={read.isPending}
          onClick={() => (category === 'write' ? setConfirming(true) : read.mutate())}
        >
          <RotateCw />
          <span className="text-left wrap-anywhere">{runner.label}</span>
        </Button>
      )}
      <ConfirmDialog
        open={confirming}
        onOpenChange={setConfirming}
        title={t('confirmTitle', { name })}
        confirmLabel={t('label')}
        variant="primary"
        onConfirm={run}
      >
        <p>{t('confirm', { tool: toolName })}</p>
      </ConfirmDialog>
    </DialogFooter>
  );
}
