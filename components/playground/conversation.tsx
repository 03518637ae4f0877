import { useMutation } from '@tanstack/react-query';
import { SquareSlash } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useRef, useState, useSyncExternalStore, type ReactNode } from 'react';
import { toast } from 'sonner';
import { ChatSession, isReplying } from '@/components/chat/chat-session';
import { Composer } from '@/components/chat/composer';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { Agent } from '@/lib/features/agents/schemas';
import { useCatalog, type CatalogEntry } from './catalog';
import { CommandList } from './command-list';
import { CommandPanel } from './command-panel';
import { consoleBackend } from './console-backend';
import { ConversationBody } from './conversation-body';
import { NoModel } from './no-model';
import { useCommandMenu } from './use-command-menu';
import { useDraft } from './use-draft';
import { Welcome } from './welcome';

interface ConversationProps {
  agent: Agent;
  /** Read once. Null starts a new conversation, which is created with its first message. */
  initialId: string | null;
  onCreated: (id: string) => void;
}

/** On a touch screen the keyboard would cover what the user came to read. */
function focusWithoutKeyboard(input: HTMLElement | null): void {
  if (matchMedia('(pointer: fine)').matches) input?.focus();
}

export function Conversation({ agent, initialId, onCreated }: ConversationProps): ReactNode {
  const t = useTranslations();
  const messageOf = useErrorMessage();
  const [session] = useState(() => new ChatSession(consoleBackend(agent.id), initialId));
  const state = useSyncExternalStore(session.subscribe, session.getState, session.getState);
  useEffect(() => session.open(), [session]);
  const announce = useEffectEvent((id: string | null) => id && id !== initialId && onCreated(id));
  useEffect(() => void announce(state.id), [state.id]);

  const hasModel = agent.modelId !== null;
  const replying = isReplying(state);
  const catalog = useCatalog(agent.id);
  const draft = useDraft(session, hasModel);
  const stop = useMutation({
    mutationFn: () => session.stop(),
    onError: (error) => toast.error(messageOf(error)),
  });

  const [command, setCommand] = useState<CatalogEntry | null>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!command) focusWithoutKeyboard(input.current);
  }, [command]);

  const menu = useCommandMenu(draft, catalog, setCommand);
  function send(): void {
    const entry = menu.entries[menu.active];
    if (entry) menu.pick(entry);
    else draft.send();
    focusWithoutKeyboard(input.current);
  }
  function toggleCommands(): void {
    setCommand(null);
    menu.toggle();
    input.current?.focus();
  }

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      <ConversationBody session={session} state={state} agentId={agent.id} offerMessage={draft.offerFromCard}>
        <Welcome agent={agent} catalog={catalog} onPick={menu.pick} onShowAll={toggleCommands} />
      </ConversationBody>
      <div hidden={state.outage?.final} className="mx-auto flex w-full max-w-3xl flex-col gap-2 px-4 pb-4">
        {state.outage && <Callout tone="warning">{t('chat.reconnecting')}</Callout>}
        {command && (
          <CommandPanel
            key={`${command.toolId} ${command.name}`}
            entry={command}
            busy={replying}
            run={(call) => session.runCommand(call)}
            onClose={() => setCommand(null)}
          />
        )}
        {!command && !hasModel && <NoModel agentId={agent.id} />}
        <div aria-live="polite" className="empty:absolute">
          {draft.note && <Callout tone={draft.note.failed ? 'danger' : 'accent'}>{draft.note.text}</Callout>}
        </div>
        <div hidden={command !== null} className="relative">
          {menu.open && <CommandList menu={menu} catalog={catalog} agentId={agent.id} />}
          <Composer
            {...menu.control}
            ref={input}
            value={draft.text}
            onValueChange={draft.edit}
            onSend={send}
            onStop={replying ? () => stop.mutate() : undefined}
            placeholder={hasModel ? t('playground.placeholder') : t('playground.placeholderNoModel')}
          >
            <Button variant="ghost" size="sm" onClick={toggleCommands} className="px-1.5">
              <SquareSlash />
              {t('playground.commands.open')}
            </Button>
          </Composer>
        </div>
      </div>
    </div>
  );
}
