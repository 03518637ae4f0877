import { useMutation } from '@tanstack/react-query';
import { SquareSlash } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import type { Command } from '@/components/chat/backend';
import type { ChatState } from '@/components/chat/chat-session';
import { Composer } from '@/components/chat/composer';
import { ConversationBody, DraftNote } from '@/components/chat/conversation-body';
import { focusWithoutKeyboard } from '@/components/chat/use-conversation';
import { StartOver, useVisit, type Visit } from '@/components/chat/visit';
import { useViewer } from '@/components/console/viewer';
import { Button, ButtonLink } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { api } from '@/lib/console/api';
import type { Agent } from '@/lib/features/agents/schemas';
import { useCatalog, type CatalogEntry } from './catalog';
import { CommandList } from './command-list';
import { CommandPanel } from './command-panel';
import { NoModel } from './no-model';
import { useCommandMenu } from './use-command-menu';
import { Welcome } from './welcome';

const allowOrigin = (id: string, origin: string): Promise<unknown> =>
  api.tools.allowCardOrigin({ id, origin });

function awaitsConnection({ messages }: ChatState): boolean {
  return !!messages
    ?.at(-1)
    ?.parts.some((part) => part.type === 'call' && part.state === 'awaiting_connection');
}

export function Conversation({ agent, visit }: { agent: Agent; visit: Visit }): ReactNode {
  const t = useTranslations('playground');
  const messageOf = useErrorMessage();
  const isAdmin = useViewer().can('admin');
  const hasModel = agent.modelId !== null;
  const open = useVisit(visit, hasModel);
  const { session, state, draft } = open;
  const isReadOnly = state.conversation?.isReadOnly;
  // Reading someone's conversation must not use their access.
  const catalog = useCatalog(visit.place, state.id === null || isReadOnly === false);

  // The end of a wait for a connection changes what can be called.
  const isConnecting = awaitsConnection(state);
  const wasConnecting = useRef(false);
  const refresh = useEffectEvent(() => !isReadOnly && void catalog.refetch());
  useEffect(() => {
    if (wasConnecting.current && !isConnecting) refresh();
    wasConnecting.current = isConnecting;
  }, [isConnecting]);

  const [command, setCommand] = useState<CatalogEntry | null>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (!command) focusWithoutKeyboard(input.current);
  }, [command]);

  const connect = useMutation({
    mutationFn: (standIn: Command) => session.runCommand(standIn),
    onError: (error) => toast.error(messageOf(error)),
  });
  const menu = useCommandMenu(draft, catalog, (entry) =>
    entry.isStandIn
      ? connect.mutate({ toolId: entry.toolId, name: entry.name, arguments: {} })
      : setCommand(entry),
  );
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
    <ConversationBody
      isForTesting
      open={open}
      startOver={<StartOver visit={visit} />}
      allowOrigin={isAdmin ? allowOrigin : undefined}
      welcome={
        !isReadOnly && (
          <Welcome agent={agent} catalog={catalog} onPick={menu.pick} onShowAll={toggleCommands} />
        )
      }
    >
      {isReadOnly && (
        <Callout
          action={
            <ButtonLink size="sm" href={visit.newHref}>
              {t('readOnly.start')}
            </ButtonLink>
          }
        >
          {t('readOnly.text', { name: state.conversation?.contactName ?? '' })}
        </Callout>
      )}
      {command && (
        <CommandPanel
          key={`${command.toolId} ${command.name}`}
          entry={command}
          busy={open.stop !== undefined}
          run={(call) => session.runCommand(call)}
          onClose={() => setCommand(null)}
        />
      )}
      {!command && !hasModel && !isReadOnly && <NoModel agentId={agent.id} />}
      <DraftNote note={draft.note} />
      <div hidden={command !== null || isReadOnly} className="relative">
        {menu.open && <CommandList menu={menu} catalog={catalog} agentId={agent.id} />}
        <Composer
          {...menu.control}
          ref={input}
          value={draft.text}
          files={draft.files}
          onValueChange={draft.edit}
          onSend={send}
          onStop={open.stop}
          placeholder={t(hasModel ? 'placeholder' : 'placeholderNoModel')}
        >
          <Button variant="ghost" size="sm" onClick={toggleCommands} className="px-1.5">
            <SquareSlash />
            {t('commands.open')}
          </Button>
        </Composer>
      </div>
    </ConversationBody>
  );
}
