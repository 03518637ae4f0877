import { Lock, MessageSquareOff, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ComponentProps, ReactNode } from 'react';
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
      <main className="flex min-h-0 flex-1 flex-col">{children}</main>
    </div>
  );
}

export function Closed({ why, children }: { why: Closure | 'unframed'; children?: ReactNode }): ReactNode {
  const t = useTranslations('widget.closed');
  return (
    <div role="alert" className="grid flex-1 place-items-center">
      <EmptyState
        icon={why === 'anonymous_off' || why === 'session_ended' ? <Lock /> : <MessageSquareOff />}
        title={t(`${why}.title`)}
        description={t(`${why}.text`)}
      >
        {children}
      </EmptyState>
    </div>
  );
}
