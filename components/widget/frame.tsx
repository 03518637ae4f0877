import { Lock, MessageSquareOff, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import type { Closure } from './client';

export function HeaderButton({ label, ...props }: ComponentProps<'button'> & { label: string }): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className="grid size-9 shrink-0 place-items-center rounded-lg outline-current hover:bg-current/15 pointer-coarse:size-11 *:size-[1.125rem]!"
      {...props}
    />
  );
}

interface FrameProps {
  title: string;
  onClose: () => void;
  /** `HeaderButton`s. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Frame({ title, onClose, actions, children }: FrameProps): ReactNode {
  const t = useTranslations('widget.launcher');
  return (
    <div className="flex h-dvh flex-col">
      <header className="flex h-14 shrink-0 items-center gap-0.5 border-b border-black/10 bg-accent pr-2 pl-4 text-accent-foreground">
        <h1 dir="auto" className="min-w-0 flex-1 truncate text-lg font-semibold">
          {title}
        </h1>
        {actions}
        <HeaderButton label={t('close')} onClick={onClose}>
          <X />
        </HeaderButton>
      </header>
      <main className="flex min-h-0 flex-1 flex-col overflow-y-auto">{children}</main>
    </div>
  );
}

interface ClosedProps {
  why: Closure | 'unframed';
  /** Asks the site for a token again, which only an ended session offers. */
  onRetry?: () => void;
}

export function Closed({ why, onRetry }: ClosedProps): ReactNode {
  const t = useTranslations('widget.closed');
  const common = useTranslations('common');
  return (
    <div role="alert" className="grid flex-1 place-items-center">
      <EmptyState
        icon={why === 'anonymous_off' || why === 'session_ended' ? <Lock /> : <MessageSquareOff />}
        title={t(`${why}.title`)}
        description={t(`${why}.text`)}
      >
        {why === 'session_ended' && <Button onClick={onRetry}>{common('retry')}</Button>}
      </EmptyState>
    </div>
  );
}

export function Greeting({ text }: { text: string }): ReactNode {
  return (
    <p
      dir="auto"
      className="mx-4 mt-6 w-fit max-w-[80%] rounded-2xl rounded-tl-md bg-accent-soft px-3.5 py-2.5 text-base wrap-anywhere whitespace-pre-wrap"
    >
      {text}
    </p>
  );
}
