import { CircleStop } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { memo, useState, type ReactNode } from 'react';
import { Card } from '@/components/cards/card';
import { shownCards } from '@/components/cards/shown-cards';
import type { Message, Part } from '@/lib/chat/schemas';
import { CallView } from './call-view';
import { useChatActions } from './chat-context';
import { ConnectOutcome, ConnectPrompts } from './connect';
import { Notice } from './notice';
import { ReplyText } from './reply-text';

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

/** Cards appear when a reply ends or stops to ask, and stay as they are while it goes on. */
function Cards({ message }: { message: Message }): ReactNode {
  const { cardHost } = useChatActions();
  const [settled, setSettled] = useState<Part[]>([]);
  if (message.status !== 'streaming' && settled !== message.parts) setSettled(message.parts);
  return cardHost && shownCards(settled).map(([key, call]) => <Card key={key} call={call} host={cardHost} />);
}

interface ReplyProps {
  message: Message;
  /** It answers a call that the user made by hand, so no model will put the result into words. */
  answersCommand: boolean;
}

export const Reply = memo(function Reply({ message, answersCommand }: ReplyProps): ReactNode {
  const t = useTranslations('chat');
  const { parts, status } = message;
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
    return <ReplyText key={index} text={part.text} streaming={streaming && index === parts.length - 1} />;
  }

  return (
    <article
      aria-label={t('reply')}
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
      <Cards message={message} />
    </article>
  );
});
