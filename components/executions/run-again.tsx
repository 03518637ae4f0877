'use client';

import { useMutation } from '@tanstack/react-query';
import { RotateCw } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { DialogFooter } from '@/components/ui/dialog';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';
import type { Execution } from '@/lib/features/executions/schemas';

/** Why the logged input is not what was sent, if it is not. */
function obstacleTo({ input, inputCut }: Execution): 'cut' | 'redacted' | undefined {
  if (inputCut) return 'cut';
  return JSON.stringify(input).includes('[redacted]') ? 'redacted' : undefined;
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
  const { toolId, toolName, serverToolName: name, category, input } = execution;
  const obstacle = obstacleTo(execution);

  async function run(): Promise<void> {
    const answer = await api.tools.call({ id: toolId, name, arguments: input as Record<string, unknown> });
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
          loading={read.isPending}
          onClick={() => (category === 'write' ? setConfirming(true) : read.mutate())}
        >
          <RotateCw />
          {t('label')}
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
