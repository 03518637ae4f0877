import { useRef, useState, type ComponentProps, type ReactNode } from 'react';
import { Card } from '@/components/cards/card';
import { INITIAL_SIZING } from '@/components/cards/height';
import { shownCards } from '@/components/cards/shown-cards';
import type { Message, Part } from '@/lib/chat/schemas';
import { useChatActions } from './chat-context';
import { useNear } from './use-near';

const CARD_REACH = { margin: '100%', dwellMs: 100 };

/** A card is a whole page, so it starts only near the viewport. It then stays, with whatever was typed into it. */
function CardWhenNear({ isLatest, ...card }: ComponentProps<typeof Card> & { isLatest: boolean }): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  if (useNear(place, isLatest, CARD_REACH)) return <Card {...card} />;
  return (
    <div
      ref={place}
      className="box-content rounded-xl border bg-surface"
      style={{ height: INITIAL_SIZING.height }}
    />
  );
}

/** Cards appear when a reply ends or stops to ask, and stay as they are while it goes on. */
export function ReplyCards({ message, isLatest }: { message: Message; isLatest: boolean }): ReactNode {
  const { cardHost } = useChatActions();
  const [settled, setSettled] = useState<Part[]>(message.status === 'streaming' ? [] : message.parts);
  if (message.status !== 'streaming' && settled !== message.parts) setSettled(message.parts);
  return (
    cardHost &&
    shownCards(settled).map(([key, call]) => (
      <CardWhenNear key={key} call={call} host={cardHost} isLatest={isLatest} />
    ))
  );
}
