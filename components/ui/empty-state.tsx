import type { ReactNode } from 'react';
import { cn } from './cn';

interface EmptyStateProps {
  icon: ReactNode;
  title: ReactNode;
  description?: ReactNode;
  /** For one that takes the place of a whole page, and so holds its heading. */
  isPage?: boolean;
  className?: string;
  /** The next step. */
  children?: ReactNode;
}

export function EmptyState({
  icon,
  title,
  description,
  isPage,
  className,
  children,
}: EmptyStateProps): ReactNode {
  const Title = isPage ? 'h1' : 'p';
  return (
    <div
      className={cn(
        'flex flex-col items-center px-6 py-14 text-center',
        isPage && 'm-auto pb-[20dvh]',
        className,
      )}
    >
      <div className="mb-4 grid size-10 place-items-center rounded-lg border bg-surface text-muted-foreground shadow-xs *:size-5">
        {icon}
      </div>
      <Title className="text-base font-medium">{title}</Title>
      {description && (
        <p className="mt-1 max-w-sm text-pretty wrap-anywhere text-muted-foreground">{description}</p>
      )}
      {children && <div className="mt-5 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}
