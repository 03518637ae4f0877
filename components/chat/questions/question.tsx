import { useMutation } from '@tanstack/react-query';
import { Ban, Check, X } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { CallPart, ServerQuestion } from '@/lib/chat/schemas';
import type { Answer } from '../backend';
import { useChatActions } from '../chat-context';
import { QuestionForm } from './question-form';
import { QuestionLink } from './question-link';

function Deadline({ at }: { at: string }): ReactNode {
  const t = useTranslations('chat.question');
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const time = useFormatter().dateTime(new Date(at), { timeStyle: 'short', timeZone });
  return <p className="text-xs text-muted-foreground">{t('deadline', { time })}</p>;
}

interface QuestionProps {
  question: ServerQuestion;
  tool: string;
  /** The reply has paused, so an answer can be sent. */
  ready: boolean;
}

function OpenQuestion({
  question: { id, message, schema, url, expiresAt },
  tool,
  ready,
}: QuestionProps): ReactNode {
  const t = useTranslations('chat.question');
  const { decide } = useChatActions();
  const box = useRef<HTMLFieldSetElement>(null);
  const answer = useMutation({
    mutationFn(given: Answer) {
      // The question is about to go, and the keyboard's place should not go with it.
      box.current?.parentElement?.focus({ preventScroll: true });
      return decide(id, given);
    },
  });
  const disabled = !ready || answer.isPending;
  const shared = {
    error: answer.error,
    disabled,
    onAccept: (values?: Answer['values']) => answer.mutate({ accept: true, values }),
    children: (
      <>
        <Button
          variant="ghost"
          disabled={disabled}
          onClick={() => answer.mutate({ accept: false, cancel: true })}
        >
          {t('cancel')}
        </Button>
        <Button disabled={disabled} onClick={() => answer.mutate({ accept: false })}>
          {t('decline')}
        </Button>
      </>
    ),
  };
  const title = t(url ? 'asksToOpen' : 'asks', { tool });
  return (
    <fieldset
      ref={box}
      data-read-from-top
      aria-label={title}
      className="flex min-w-0 flex-col gap-4 border-t p-3"
    >
      <div className="flex flex-col gap-1 wrap-anywhere">
        <p className="text-xs font-medium text-muted-foreground">{title}</p>
        <p dir="auto" className="text-base whitespace-pre-line">
          {message}
        </p>
        {expiresAt && <Deadline at={expiresAt} />}
      </div>
      {url ? (
        <QuestionLink url={url} {...shared} />
      ) : (
        <QuestionForm schema={schema ?? {}} tool={tool} {...shared} />
      )}
    </fieldset>
  );
}

const ICONS = { accept: <Check />, decline: <Ban />, cancel: <X />, open: <X />, elsewhere: null };

/** What a call's server has asked: the open questions to answer, and a line for each of the others. */
export function Questions({ call, ready }: { call: CallPart; ready: boolean }): ReactNode {
  const t = useTranslations('chat.question.outcome');
  const { isReadOnly } = useChatActions();
  const waits = call.state === 'awaiting_input';
  return call.questions?.map((question) => {
    if (waits && !question.outcome && !isReadOnly) {
      return <OpenQuestion key={question.id} question={question} tool={call.toolName} ready={ready} />;
    }
    const outcome = question.outcome ?? (waits ? 'elsewhere' : 'open');
    return (
      <p key={question.id} className="flex gap-2 px-3 pb-2.5 text-xs text-muted-foreground">
        <span className="w-4 shrink-0">{ICONS[outcome]}</span>
        <span className="line-clamp-2 wrap-anywhere">{t(outcome, { message: question.message })}</span>
      </p>
    );
  });
}
