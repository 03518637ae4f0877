import { Minimize2 } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useCallback, useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import type { CardSandbox } from '@/lib/chat/card-schemas';
import { CardNotices } from './card-notices';
import type { CardSession, startCard } from './card-session';
import { hostContext, useAppliedTheme } from './host-context';
import type { Disclosure } from './timeline/timeline-panel';
import type { CardCall, CardHost } from './types';
import { useCardView } from './use-card-view';
import { useFullscreen } from './use-fullscreen';

interface RunningCardProps {
  call: CardCall;
  host: CardHost;
  html: string;
  sandbox: CardSandbox;
  start: typeof startCard;
  timeline: Disclosure;
}

export function RunningCard({ call, host, html, sandbox, start, timeline }: RunningCardProps): ReactNode {
  const t = useTranslations('cards');
  const locale = useLocale();
  const theme = useAppliedTheme();
  const [place, view] = useCardView(host.onFullscreen !== undefined);
  const { mode, sizing, ended } = place;
  const box = useRef<HTMLDivElement>(null);
  const slot = useRef<HTMLDivElement>(null);
  const session = useRef<CardSession>(null);
  const title = t('title', { serverTool: call.serverToolName });
  const fullscreen = mode === 'fullscreen';

  const begin = useEffectEvent((parent: HTMLElement) =>
    start(
      { parent, sandboxPath: sandbox.path, html, title, view },
      { call, host, context: hostContext(theme, mode, locale) },
    ),
  );
  // A layout effect, because its cleanup runs while the frame is still on the page.
  useLayoutEffect(() => {
    session.current = slot.current && begin(slot.current);
    return session.current?.close;
  }, []);
  useEffect(
    () => session.current?.update({ call, host, context: hostContext(theme, mode, locale) }),
    [call, host, theme, mode, locale],
  );

  const exit = useCallback(() => void view.requestMode('inline', true), [view]);
  useFullscreen(box, fullscreen, exit);
  const announce = useEffectEvent((active: boolean) => host.onFullscreen?.(active));
  useEffect(() => {
    if (!fullscreen) return undefined;
    announce(true);
    return () => announce(false);
  }, [fullscreen]);

  return (
    <div
      ref={box}
      tabIndex={-1}
      role={fullscreen ? 'dialog' : 'group'}
      aria-label={title}
      className={cn('flex flex-col outline-none', fullscreen ? 'fixed inset-0 z-30 bg-background' : 'gap-2')}
    >
      {fullscreen && (
        <div className="flex h-12 shrink-0 items-center justify-between gap-3 border-b pr-2 pl-4">
          <span className="truncate text-muted-foreground">{title}</span>
          <Button onClick={exit}>
            <Minimize2 />
            {t('exitFullscreen')}
          </Button>
        </div>
      )}
      <div
        hidden={ended !== null}
        className={cn(
          fullscreen ? 'min-h-0 flex-1' : 'max-h-[min(62vh,620px)] overflow-y-auto',
          !fullscreen && call.card.prefersBorder !== false && 'rounded-xl border bg-surface shadow-xs',
        )}
      >
        <div ref={slot} style={{ height: fullscreen ? '100%' : sizing.height }} />
      </div>
      <div
        className={cn(
          'flex flex-col gap-2 empty:hidden',
          fullscreen && 'max-h-1/3 overflow-y-auto border-t p-3 *:shrink-0',
        )}
      >
        <CardNotices
          call={call}
          host={host}
          place={place}
          allowed={sandbox.allowedOrigins}
          timeline={timeline}
        />
      </div>
    </div>
  );
}
