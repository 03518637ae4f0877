import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { Link } from '@/components/ui/link';
import { Segmented } from '@/components/ui/segmented';
import type { CallPart } from '@/lib/chat/schemas';
import { parseExact, stringifyExact } from '@/lib/platform/exact-json';
import { CallArguments } from './call-arguments';
import { CallResultBlocks } from './call-result';
import { useChatActions } from './chat-context';

function indented(json: string): string {
  try {
    return stringifyExact(parseExact(json), 2);
  } catch {
    // A long message is stored cut short.
    return json;
  }
}

export function CallDetails({ call }: { call: CallPart }): ReactNode {
  const t = useTranslations('chat.call');
  const { isForTesting, loadTrace } = useChatActions();
  const [view, setView] = useState<'result' | 'headers' | 'wire'>('result');
  const { result, executionId, retryCount } = call;
  // Only a call that ended while the page watched comes with its trace.
  const stored = useQuery({
    queryKey: ['trace', call.id],
    queryFn: () => loadTrace(call.id),
    enabled: isForTesting && retryCount !== undefined && !call.wire,
    staleTime: 'static',
  });
  const trace = stored.data ?? call;
  const { headers, wire } = trace;
  const views = (['result', 'headers', 'wire'] as const).filter(
    (name) => name === 'result' || (isForTesting && Object.keys(trace[name] ?? {}).length > 0),
  );
  // In the widget an error comes without its text, which is not the same as being empty.
  const isWithheld = !isForTesting && result?.isError && result.content.length === 0;
  const headerLines = Object.entries(headers ?? {}).map(([name, value]) => `${name}: ${value}`);

  return (
    <div className="flex flex-col gap-2 border-t p-3">
      <div className="flex min-h-7 flex-wrap items-center justify-end gap-x-3 gap-y-2 empty:hidden">
        {views.length > 1 && (
          <Segmented
            aria-label={call.serverToolName}
            value={view}
            onValueChange={setView}
            options={views.map((value) => ({ value, label: t(value) }))}
            className="mr-auto text-xs *:h-6"
          />
        )}
        {stored.isError && (
          <Button size="sm" onClick={() => stored.refetch()} className="mr-auto">
            {t('retryTrace')}
          </Button>
        )}
        {isForTesting && retryCount !== undefined && (
          <span className="text-xs text-muted-foreground">{t('retries', { count: retryCount })}</span>
        )}
        {isForTesting && executionId && (
          <Link href={`/executions?id=${executionId}`} className="link text-xs">
            {t('execution')}
          </Link>
        )}
      </div>
      {view === 'result' && <CallArguments call={call} />}
      {view === 'result' && result && !isWithheld && <CallResultBlocks result={result} />}
      {view === 'headers' && <CodeBlock label={t('headers')} text={headerLines.join('\n')} />}
      {view === 'wire' &&
        wire?.map(({ direction, json }, index) => (
          <CodeBlock key={index} json label={t(direction)} text={indented(json)} className="max-h-64" />
        ))}
    </div>
  );
}
