import { useMutation } from '@tanstack/react-query';
import { Cable } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useRef, type ReactNode } from 'react';
import { CodeForm } from '@/components/grants/code-form';
import { useConnect } from '@/components/grants/use-connect';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Link } from '@/components/ui/link';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { Answer } from './backend';
import { useChatActions } from './chat-context';

function CannotStart({ tool, error }: { tool: string; error: unknown }): ReactNode {
  const t = useTranslations('chat.connect');
  const messageOf = useErrorMessage();
  const { contact, isForTesting } = useChatActions();
  const link = (words: ReactNode): ReactNode => (
    <Link href={`/contacts/${contact?.id}`} className="link">
      {words}
    </Link>
  );
  return (
    <Callout tone="danger" title={t('failed', { tool })}>
      <p>{isForTesting ? messageOf(error) : t('failedHint')}</p>
      {contact && isForTesting && (
        <p className="mt-1">{t.rich('credential', { name: contact.name, link })}</p>
      )}
    </Callout>
  );
}

interface ConnectPromptProps {
  pendingId: string;
  toolId: string;
  tool: string;
}

export function ConnectPrompt({ pendingId, toolId, tool }: ConnectPromptProps): ReactNode {
  const t = useTranslations('chat.connect');
  const messageOf = useErrorMessage();
  const { decide, authorize, contact, isForTesting } = useChatActions();
  const locale = useLocale();
  const box = useRef<HTMLFieldSetElement>(null);

  const answer = useMutation({
    mutationFn(given: Answer) {
      // The prompt is about to go, and the keyboard's place should not go with it.
      box.current?.closest('article')?.focus({ preventScroll: true });
      return decide(pendingId, given);
    },
  });
  const connect = useConnect((code) => answer.mutate({ accept: true, code }));
  const isOpen = connect.status !== 'idle';
  const starting = useMutation({ mutationFn: (opening: Promise<void>) => opening });
  function start(): void {
    answer.reset();
    starting.mutate(connect.open(authorize(toolId, locale)));
  }
  const signIn = (words: ReactNode): ReactNode => (
    // oxlint-disable-next-line react/jsx-no-target-blank -- the code comes back through the opener
    <a href={connect.url ?? undefined} target="_blank" rel="opener" className="link">
      {words}
    </a>
  );

  return (
    <fieldset
      ref={box}
      aria-label={t('title', { tool })}
      disabled={answer.isPending}
      className="panel flex min-w-0 flex-col gap-3 p-3"
    >
      <div className="flex gap-3">
        <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-accent-soft text-accent-text">
          <Cable />
        </span>
        <div className="min-w-0 wrap-anywhere">
          <p className="font-medium">{t('needed', { tool })}</p>
          <output className="text-muted-foreground">
            {connect.status === 'idle'
              ? contact && isForTesting
                ? t('hintContact', { name: contact.name })
                : t('hint')
              : t.rich(connect.status, { link: signIn })}
          </output>
        </div>
      </div>
      {starting.isError && <CannotStart tool={tool} error={starting.error} />}
      {answer.isError && <Callout tone="danger">{messageOf(answer.error)}</Callout>}
      <div className="flex flex-wrap gap-2 sm:pl-12">
        <Button
          variant={isOpen ? 'secondary' : 'primary'}
          loading={starting.isPending || (!!answer.variables?.code && answer.isPending)}
          onClick={start}
          className="max-w-full max-sm:w-full"
        >
          <span className="truncate">{t('title', { tool })}</span>
        </Button>
        <Button onClick={() => answer.mutate({ accept: false })} className="max-sm:flex-1">
          {t('decline')}
        </Button>
        <Button variant="ghost" onClick={() => answer.mutate({ accept: true })} className="max-sm:flex-1">
          {t('already')}
        </Button>
      </div>
      {isOpen && (
        <details className="sm:pl-12">
          <summary className="w-fit cursor-pointer text-xs text-muted-foreground">{t('haveCode')}</summary>
          <div className="pt-2">
            <CodeForm onCode={(code) => decide(pendingId, { accept: true, code })} />
          </div>
        </details>
      )}
    </fieldset>
  );
}
