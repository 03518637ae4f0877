import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { JsonBlock } from '@/components/ui/code-block';
import { Dialog, DialogBody, DialogFooter } from '@/components/ui/dialog';
import type { Question } from './types';

interface CardQuestionProps {
  toolName: string;
  question: Question;
  answer: (accepted: boolean) => void;
}

/** Neither button has the focus at first, so a key that was meant for something else agrees to nothing. */
export function CardQuestion({ toolName: tool, question, answer }: CardQuestionProps): ReactNode {
  const t = useTranslations('cards.question');
  const common = useTranslations('common');
  const isCall = question.kind === 'call';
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
