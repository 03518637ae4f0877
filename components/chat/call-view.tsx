import {
  Ban,
  Cable,
  Check,
  ChevronRight,
  CircleAlert,
  CircleX,
  MessageCircleQuestionMark,
  ShieldQuestionMark,
} from 'lucide-react';
import { useTranslations } from 'next-intl';
import { memo, useState, type ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { cn } from '@/components/ui/cn';
import { ServerText } from '@/components/ui/server-text';
import { Spinner } from '@/components/ui/spinner';
import { Duration } from '@/components/ui/time';
import type { CallPart } from '@/lib/chat/schemas';
import { CallApproval } from './call-approval';
import { CallDetails } from './call-details';
import { CallMedia } from './call-result';
import { useChatActions } from './chat-context';
import { Questions } from './questions/question';

const LOOKS = {
  awaiting_approval: { icon: <ShieldQuestionMark className="text-warning" />, tone: 'warning' },
  awaiting_connection: { icon: <Cable className="text-muted-foreground" />, tone: 'neutral' },
  awaiting_input: { icon: <MessageCircleQuestionMark className="text-accent-text" />, tone: 'accent' },
  dismissed: { icon: <Ban className="text-muted-foreground" />, tone: 'neutral' },
  running: { icon: <Spinner className="text-muted-foreground" />, tone: null },
  answered: { icon: <Check className="text-success" />, tone: null },
  tool_error: { icon: <CircleAlert className="text-warning" />, tone: 'warning' },
  failed: { icon: <CircleX className="text-danger" />, tone: 'danger' },
  denied: { icon: <Ban className="text-muted-foreground" />, tone: 'neutral' },
} as const;

const ROW = 'flex h-9 w-full items-center gap-2 rounded-lg px-3 text-left -outline-offset-2';

function Summary({ call }: { call: CallPart }): ReactNode {
  const t = useTranslations('chat.call');
  const { isForTesting } = useChatActions();
  const isDismissed = call.state === 'denied' && call.questions !== undefined;
  const state = call.result?.isError ? 'tool_error' : isDismissed ? 'dismissed' : call.state;
  const { icon, tone } = LOOKS[state];
  return (
    <>
      {icon}
      <span className="truncate font-mono text-xs font-medium">{call.serverToolName}</span>
      <span className="min-w-0 flex-1 truncate text-xs text-muted-foreground">{call.toolName}</span>
      {tone ? (
        <Badge tone={tone}>{t(`state.${state}`)}</Badge>
      ) : (
        <span className="sr-only">{t(`state.${state}`)}</span>
      )}
      {isForTesting && call.durationMs !== undefined && (
        <span className="text-xs text-muted-foreground">
          <Duration ms={call.durationMs} />
        </span>
      )}
    </>
  );
}

function Progress({ call: { progress, serverToolName } }: { call: CallPart }): ReactNode {
  const t = useTranslations('chat.call');
  if (!progress) return null;
  return (
    <div className="flex flex-col gap-1.5 px-3 pb-2.5 text-xs wrap-anywhere text-muted-foreground">
      {progress.total ? (
        <progress
          aria-label={t('progress', { name: serverToolName })}
          value={progress.progress}
          max={progress.total}
          className="h-1 w-full overflow-hidden rounded-full bg-muted [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-muted [&::-webkit-progress-value]:bg-accent"
        />
      ) : null}
      {progress.message ?? (progress.total ? null : progress.progress)}
    </div>
  );
}

interface CallViewProps {
  call: CallPart;
  /** The reply waits for the user. */
  paused: boolean;
  /** Nothing else will present the result, so show it unless a card does. */
  standsAlone: boolean;
}

export const CallView = memo(function CallView({ call, paused, standsAlone }: CallViewProps): ReactNode {
  const t = useTranslations('chat.call');
  const [toggled, setToggled] = useState<boolean>();
  const open = toggled ?? (standsAlone && call.result !== undefined && !call.card);
  const { isReadOnly } = useChatActions();
  const asking = call.state === 'awaiting_approval' && !isReadOnly;
  return (
    <>
      <fieldset
        tabIndex={-1}
        aria-label={call.serverToolName}
        className={cn('panel min-w-0 outline-none', asking && 'border-warning/40')}
      >
        {asking ? (
          <div className={ROW}>
            <Summary call={call} />
          </div>
        ) : (
          <button
            type="button"
            aria-expanded={open}
            onClick={() => setToggled(!open)}
            className={cn(ROW, 'hover:bg-muted/50')}
          >
            <Summary call={call} />
            <ChevronRight className={cn('text-muted-foreground transition-transform', open && 'rotate-90')} />
          </button>
        )}
        <Questions call={call} ready={paused} />
        {call.state === 'running' && <Progress call={call} />}
        {call.error && (
          <p
            className={cn(
              'pr-3 pb-2.5 pl-9 wrap-anywhere',
              call.state === 'denied' ? 'text-muted-foreground' : 'text-danger',
            )}
          >
            <ServerText text={call.error} />
          </p>
        )}
        {call.resultCut && <p className="pr-3 pb-2.5 pl-9 text-warning">{t('resultCut')}</p>}
        {asking ? <CallApproval call={call} ready={paused} /> : open && <CallDetails call={call} />}
      </fieldset>
      {call.result && <CallMedia result={call.result} name={call.serverToolName} />}
    </>
  );
});
