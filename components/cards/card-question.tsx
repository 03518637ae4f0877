import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { JsonBlock } from '@/components/ui/code-block';
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog';
import type { Asking } from './use-card-view';

/**
 * Neither button has the focus at first, so a key that was meant for something else agrees to nothing.
 * What a card asks by itself does not interrupt: it waits below the card until the user looks at it.
 */
export function CardQuestion({ toolName: tool, asking }: { toolName: string; asking: Asking }): ReactNode {
  const t = useTranslations('cards.question');
  const common = useTranslations('common');
  const { question, userGesture, answer } = asking;
  const [isOpen, setOpen] = useState(userGesture);
  const isCall = question.kind === 'call';
  if (!isOpen) {
    const actions = (
      <div className="flex gap-2">
        <Button size="sm" variant="ghost" onClick={() => answer(false)}>
          {t('deny')}
        </Button>
        <Button size="sm" onClick={() => setOpen(true)}>
          {t('review')}
        </Button>
      </div>
    );
    return (
      <Callout action={actions}>
        {isCall
          ? t('wantsCall', { name: question.name })
          : t('wantsDownload', { count: question.names.length })}
      </Callout>
    );
  }
  return (
    <Dialog
      open
      role="alertdialog"
      onOpenChange={() => answer(false)}
      title={isCall ? t('call', { name: question.name }) : t('download', { count: question.names.length })}
    >
      <DialogBody>
        <p>{t(isCall ? 'callHint' : 'downloadHint', { tool })}</p>
        {isCall ? (
          <JsonBlock label={t('arguments')} value={question.arguments} />
        ) : (
          <ul className="panel divide-y font-mono text-xs wrap-anywhere *:px-3 *:py-2">
            {question.names.map((name, index) => (
              <li key={index}>{name}</li>
            ))}
          </ul>
        )}
      </DialogBody>
      <DialogFooter>
        <Button onClick={() => answer(false)}>{isCall ? t('deny') : common('cancel')}</Button>
        {/* The second click of a double click was aimed at the card, not at this. */}
        <Button variant="primary" onClick={({ detail }) => detail < 2 && answer(true)}>
          {t(isCall ? 'approve' : 'accept')}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
