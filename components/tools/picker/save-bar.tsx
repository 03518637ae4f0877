import { useMutation } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { holdsPage } from '@/components/console/leave-guard';
import { useViewer } from '@/components/console/viewer';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { cn } from '@/components/ui/cn';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { Tool } from '@/lib/features/tools/schemas';
import { useSaveTool } from '../use-tool';
import { useSaveShortcut } from './use-save-shortcut';
import type { Selection } from './use-selection';

interface SaveBarProps {
  tool: Tool;
  selection: Selection;
  /** Unknown while the catalog cannot be read. */
  tokens: number | null;
}

export function SaveBar({ tool, selection, tokens }: SaveBarProps): ReactNode {
  const t = useTranslations('tools.picker');
  const common = useTranslations('common');
  const messageOf = useErrorMessage();
  const isAdmin = useViewer().can('admin');
  const saveTool = useSaveTool(tool.id);
  const [offersOff, setOffersOff] = useState(false);
  const { selected, changes } = selection;
  const isUnsaved = changes > 0;
  const save = useMutation({
    mutationFn: (sent: Selection) => saveTool({ mcpAllowedTools: [...sent.selected] }),
    onSuccess: (_, sent) => sent.settle(),
  });

  function submit(): void {
    if (!isUnsaved || save.isPending) return;
    // An empty allowlist would be stored as everything that the server lists.
    if (selected.size === 0) setOffersOff(true);
    else save.mutate(selection);
  }
  useSaveShortcut(isUnsaved, submit);

  return (
    <div
      {...holdsPage(isUnsaved)}
      className="sticky bottom-0 z-10 -mx-1 -mt-3 flex flex-col gap-2 bg-linear-to-b from-transparent to-background to-[1rem] px-1 py-4"
    >
      {save.isError && isUnsaved && <Callout tone="danger">{messageOf(save.error)}</Callout>}
      <div
        className={cn(
          'panel flex min-h-12 flex-wrap items-center justify-end gap-x-2 gap-y-1.5 py-2 pr-2.5 pl-4',
          isUnsaved ? 'border-accent-text/50 shadow-lg' : 'shadow-xs',
        )}
      >
        <p className="mr-auto tabular-nums">
          <span className="font-medium">{t('total', { count: selected.size })}</span>
          {tokens !== null && (
            <span className="text-muted-foreground"> · {t('totalTokens', { count: tokens })}</span>
          )}
        </p>
        {isAdmin && (
          <div className="flex items-center gap-2">
            <output className={cn('flex items-center gap-1 text-xs', !isUnsaved && 'text-success')}>
              {isUnsaved && t(tool.allowsAll ? 'unsavedFixed' : 'unsaved', { count: changes })}
              {!isUnsaved && save.isSuccess && <Check className="size-3.5" />}
              {!isUnsaved && save.isSuccess && common('saved')}
            </output>
            {isUnsaved && (
              <Button
                variant="ghost"
                size="sm"
                onClick={() => {
                  save.reset();
                  selection.discard();
                }}
              >
                {common('discard')}
              </Button>
            )}
            <Button
              size="sm"
              variant={isUnsaved ? 'primary' : 'secondary'}
              aria-keyshortcuts="Control+S Meta+S"
              loading={save.isPending}
              onClick={submit}
            >
              {common('save')}
            </Button>
          </div>
        )}
      </div>
      <ConfirmDialog
        open={offersOff}
        onOpenChange={setOffersOff}
        variant="primary"
        title={t('noneSelected.title')}
        confirmLabel={t('noneSelected.confirm')}
        onConfirm={() => saveTool({ isActive: false }).then(selection.discard)}
      >
        <p>{t('noneSelected.description')}</p>
      </ConfirmDialog>
    </div>
  );
}
