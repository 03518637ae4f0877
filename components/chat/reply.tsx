import { CircleStop } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { memo, useRef, type ReactNode } from 'react';
import type { Message, Part } from '@/lib/chat/schemas';
import { CallView } from './call-view';
import { ConnectOutcome, ConnectPrompts } from './connect';
import { Notice } from './notice';
import { ReplyCards } from './reply-cards';
import { ReplyText } from './reply-text';
import { useNear } from './use-near';

export function Working(): ReactNode {
  const t = useTranslations('chat');
  return (
    <output className="flex h-6 items-center gap-1 *:size-1.5 *:animate-pulse *:rounded-full *:bg-control">
      <span />
      <span className="[animation-delay:200ms]" />
      <span className="[animation-delay:400ms]" />
      <span className="sr-only">{t('working')}</span>
    </output>
  );
}

const TEXT_REACH = { margin: '200%', dwellMs: 0 };

interface ReplyProps {
  message: Message;
  /** It answers a call that the user made by hand, so no model will put the result into words. */
  answersCommand: boolean;
  /** An `earlier` reply is likely to be out of view when the conversation opens. */
  place: 'latest' | 'recent' | 'earlier';
}

export const Reply = memo(function Reply({ message, answersCommand, place }: ReplyProps): ReactNode {
  const t = useTranslations('chat');
  const { parts, status } = message;
  const article = useRef<HTMLElement>(null);
  const isNear = useNear(article, place !== 'earlier', TEXT_REACH);
  const streaming = status === 'streaming';
  const showsWork =
    parts.at(-1)?.type === 'text' || parts.some((part) => part.type === 'call' && part.state === 'running');

  function draw(part: Part, index: number): ReactNode {
    if (part.type === 'notice') return <Notice key={index} notice={part} />;
    if (part.type === 'call' && part.isStandIn) return <ConnectOutcome key={index} call={part} />;
    if (part.type === 'call') {
      return <CallView key={index} call={part} paused={status === 'paused'} standsAlone={answersCommand} />;
    }
    if (part.type !== 'text' || !part.text.trim()) return null;
    return (
      <ReplyText
        key={index}
        text={part.text}
        isNear={isNear}
        streaming={streaming && index === parts.length - 1}
      />
    );
  }

  return (
    <article
      ref={article}
      aria-label={t('reply')}
      // Formatting an old reply is no news for a screen reader.
      aria-live={place === 'latest' ? undefined : 'off'}
      aria-busy={streaming}
      tabIndex={-1}
      className="flex flex-col gap-3 outline-none"
    >
      {parts.map(draw)}
      {status === 'paused' && <ConnectPrompts parts={parts} />}
      {streaming && !showsWork && <Working />}
      {status === 'stopped' && (
        <p className="flex items-center gap-1.5 text-xs text-muted-foreground">
          <CircleStop className="size-3.5" />
          {t('stopped')}
        </p>
      )}
      <ReplyCards message={message} isLatest={place === 'latest'} />
    </article>
  );
});
