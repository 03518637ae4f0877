import { useTranslations } from 'next-intl';
import { Fragment, type ReactNode } from 'react';
import { JsonBlock } from '@/components/ui/code-block';
import type { CallPart } from '@/lib/chat/schemas';
import { stringifyExact } from '@/lib/platform/exact-json';
import { useChatActions } from './chat-context';

/** Text without its quotes, unless they are all that shows it is blank or padded. */
function shown(value: unknown): string {
  const json = stringifyExact(value, 2);
  return typeof value === 'string' && json.startsWith('"') && value && value === value.trim() ? value : json;
}

/** JSON for a tester, and a list of names and values for everyone else. Neither leaves anything out. */
export function CallArguments({ call }: { call: CallPart }): ReactNode {
  const t = useTranslations('chat.call');
  const { isForTesting } = useChatActions();
  if (isForTesting) return <JsonBlock label={t('arguments')} value={call.arguments} />;
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 gap-y-1.5 wrap-anywhere empty:hidden">
      {Object.entries(call.arguments).map(([name, value]) => (
        <Fragment key={name}>
          <dt className="text-muted-foreground">{name}</dt>
          <dd className="whitespace-pre-wrap">{shown(value)}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
