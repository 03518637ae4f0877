import { ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { memo, type KeyboardEvent, type ReactNode } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { cn } from '@/components/ui/cn';
import { ServerText } from '@/components/ui/server-text';
import type { ServerTool } from '@/lib/features/tools/schemas';
import { Mark, marksOf } from './badges';
import type { Selection } from './use-selection';

// The margins keep a focused control clear of the bars that stick to the window's edges.
const CLEAR_OF_BARS = 'scroll-mt-16 scroll-mb-32';

function stepThroughRows(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const peers = [
    ...document.querySelectorAll<HTMLElement>(`[data-column=${event.currentTarget.dataset.column}]:enabled`),
  ];
  peers[peers.indexOf(event.currentTarget) + step]?.focus();
}

interface TickProps {
  name: string;
  checked: boolean;
  disabled: boolean;
  choose: Selection['choose'];
}

export function Tick({ name, choose, ...props }: TickProps): ReactNode {
  return (
    <Checkbox
      {...props}
      aria-label={name}
      data-column="tick"
      className={cn('z-1 mt-0.5 after:-inset-3', CLEAR_OF_BARS)}
      onKeyDown={stepThroughRows}
      onCheckedChange={(checked) => choose([name], checked === true)}
    />
  );
}

interface RowProps extends Omit<TickProps, 'name'> {
  serverTool: ServerTool;
  inspect: (name: string) => unknown;
}

export const Row = memo(function Row({ serverTool, inspect, ...tick }: RowProps): ReactNode {
  const t = useTranslations('tools.picker');
  const { name, title, description, modelName, tokenCost, skippedReason } = serverTool;
  return (
    <li className="relative flex gap-3 border-t py-2.5 pr-3 pl-4 [contain-intrinsic-size:auto_2.5rem] [content-visibility:auto] hover:bg-muted/50">
      <Tick name={name} {...tick} />
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <button
            type="button"
            data-column="name"
            aria-haspopup="dialog"
            className={cn(
              'min-w-0 rounded-sm text-left font-mono font-medium wrap-anywhere after:absolute after:inset-0',
              CLEAR_OF_BARS,
            )}
            onKeyDown={stepThroughRows}
            onClick={() => inspect(name)}
          >
            {name}
          </button>
          {marksOf(serverTool).map((mark) => (
            <Mark key={mark} mark={mark} />
          ))}
        </div>
        <p className={skippedReason ? 'wrap-anywhere text-warning' : 'truncate text-muted-foreground'}>
          {skippedReason ? (
            <ServerText text={skippedReason} />
          ) : (
            description.slice(0, 300) || title || t('noDescription')
          )}
        </p>
      </div>
      {!skippedReason && (
        <div className="max-w-64 shrink-0 pl-4 text-right text-xs/5 text-muted-foreground max-sm:hidden">
          <p className="tabular-nums">{t('tokens', { count: tokenCost })}</p>
          <p className="truncate font-mono max-lg:hidden">{modelName}</p>
        </div>
      )}
      <ChevronRight className="self-center text-muted-foreground" />
    </li>
  );
});
