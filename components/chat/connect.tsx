import { Ban, Check } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { CallPart, Part } from '@/lib/chat/schemas';
import { useChatActions } from './chat-context';
import { ConnectPrompt } from './connect-prompt';

const LINE = 'flex items-center gap-2 px-3 text-xs wrap-anywhere text-muted-foreground';

/** What became of a call to a tool's stand-in. While it waits, the prompt speaks for it. */
export function ConnectOutcome({ call: { state, toolName: tool } }: { call: CallPart }): ReactNode {
  const t = useTranslations('chat.connect');
  if (state === 'running' || state === 'awaiting_connection') return null;
  return (
    <p className={LINE}>
      {state === 'answered' ? <Check className="text-success" /> : <Ban />}
      {t(state === 'answered' ? 'connected' : 'notConnected', { tool })}
    </p>
  );
}

/** One for each tool, however many calls wait for it. */
export function ConnectPrompts({ parts }: { parts: Part[] }): ReactNode {
  const t = useTranslations('chat.connect');
  const { isReadOnly } = useChatActions();
  const waiting = parts.flatMap((part) =>
    part.type === 'call' && part.state === 'awaiting_connection' && part.toolId
      ? [[part.toolId, part] as const]
      : [],
  );
  return [...new Map(waiting)].map(([toolId, { id, toolName }]) =>
    isReadOnly ? (
      <p key={toolId} className={LINE}>
        {t('waitingElsewhere', { tool: toolName })}
      </p>
    ) : (
      <ConnectPrompt key={toolId} pendingId={id} toolId={toolId} tool={toolName} />
    ),
  );
}
