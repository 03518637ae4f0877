'use client';

import { ArrowDown } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { memo, useEffect, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import type { Message } from '@/lib/chat/schemas';
import { ChatContext, type ChatActions } from './chat-context';
import { Reply, Working } from './reply';
import { useScrollAnchor } from './use-scroll-anchor';
import { useStickToEnd } from './use-stick-to-end';
import { UserMessage } from './user-message';

interface TranscriptProps {
  messages: Message[];
  /** What the user has just sent, until the server has it. */
  outgoing: string | null;
  actions: ChatActions;
}

const RECENT_MESSAGES = 8;

const placeFromEnd = (after: number): 'latest' | 'recent' | 'earlier' =>
  after === 0 ? 'latest' : after < RECENT_MESSAGES ? 'recent' : 'earlier';

export const Transcript = memo(function Transcript({
  messages,
  outgoing,
  actions,
}: TranscriptProps): ReactNode {
  const t = useTranslations('chat');
  const { scroller, stuck, stick } = useStickToEnd();
  useScrollAnchor(scroller);
  // Whoever sends something wants to see the answer, wherever they had scrolled to.
  const turns = messages.length + (outgoing === null ? 0 : 1);
  useEffect(stick, [stick, turns]);

  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <div
        ref={scroller}
        data-scroller
        className="relative flex-1 overflow-y-auto lg:[scrollbar-gutter:stable_both-edges]"
      >
        <div
          role="log"
          aria-label={t('transcript')}
          className="mx-auto flex max-w-3xl flex-col gap-6 px-4 py-6"
        >
          <ChatContext value={actions}>
            {messages.map((message, index) =>
              message.role === 'user' ? (
                <UserMessage key={message.id} parts={message.parts} />
              ) : (
                <Reply
                  key={message.id}
                  message={message}
                  place={placeFromEnd(messages.length - 1 - index)}
                  answersCommand={messages[index - 1]?.parts[0]?.type === 'command'}
                />
              ),
            )}
          </ChatContext>
          {outgoing !== null && <UserMessage parts={[{ type: 'text', text: outgoing }]} />}
          {outgoing !== null && <Working />}
        </div>
      </div>
      <div className="pointer-events-none absolute inset-x-3 bottom-0 h-4 bg-linear-to-t from-background" />
      {!stuck && (
        <Button
          size="icon"
          aria-label={t('toLatest')}
          onClick={stick}
          className="absolute bottom-3 self-center rounded-full shadow-lg"
        >
          <ArrowDown />
        </Button>
      )}
    </div>
  );
});
