import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { apiBackend } from '@/components/chat/api-backend';
import type { ChatBackend } from '@/components/chat/backend';
import { Composer } from '@/components/chat/composer';
import { ConversationBody, DraftNote } from '@/components/chat/conversation-body';
import { focusWithoutKeyboard, useConversation } from '@/components/chat/use-conversation';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import type { ApiClient } from '@/lib/api/router';
import type { PublicInbox } from '@/lib/features/widget/public-inbox';
import { Greeting } from './frame';
import type { HostLink } from './host-link';

interface ConversationProps {
  client: ApiClient;
  host: HostLink;
  inbox: PublicInbox;
  conversationId: string | null;
  isShown: boolean;
  onKnown: (conversation: { id: string }) => void;
  onStartOver: () => void;
}

function backendOf({ client, host, inbox }: ConversationProps): ChatBackend {
  const backend = apiBackend(client, { agentId: inbox.agentId });
  const onFullscreen = (isActive: boolean): void => host.tell({ type: 'patchbay:fullscreen', isActive });
  return { ...backend, cards: (id) => ({ ...backend.cards(id), onFullscreen }) };
}

export function Conversation(props: ConversationProps): ReactNode {
  const { host, inbox, conversationId, isShown, onKnown, onStartOver } = props;
  const t = useTranslations();
  const [backend] = useState(() => backendOf(props));
  const open = useConversation({ backend, conversationId, hasModel: true, onKnown });
  const { draft, stop } = open;
  const input = useRef<HTMLTextAreaElement>(null);

  // Only when the host has given the frame the focus: a panel that reopens with a page must not take it.
  useEffect(() => {
    if (isShown && document.hasFocus()) focusWithoutKeyboard(input.current);
  }, [isShown]);
  const isReplying = stop !== undefined;
  const wasReplying = useRef(false);
  useEffect(() => {
    if (wasReplying.current && !isReplying) host.tell({ type: 'patchbay:replied' });
    wasReplying.current = isReplying;
  }, [host, isReplying]);

  function send(): void {
    draft.send();
    focusWithoutKeyboard(input.current);
  }
  const startOver = <Button onClick={onStartOver}>{t('chat.history.new')}</Button>;
  const welcome = (
    <div className="min-h-0 flex-1 overflow-y-auto pb-4">
      <Greeting text={inbox.greeting || t('widget.greeting')} />
    </div>
  );

  return (
    <ConversationBody open={open} startOver={startOver} welcome={welcome}>
      <DraftNote note={draft.note} />
      {open.state.conversation?.isReadOnly ? (
        <Callout action={startOver}>{t('widget.ended')}</Callout>
      ) : (
        <Composer
          ref={input}
          value={draft.text}
          onValueChange={draft.edit}
          onSend={send}
          onStop={stop}
          files={draft.files}
          placeholder={t('widget.placeholder')}
        />
      )}
    </ConversationBody>
  );
}
