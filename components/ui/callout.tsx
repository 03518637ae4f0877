import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './badge';
import { cn } from './cn';

const LOOKS = {
  neutral: { Icon: Info, box: 'bg-subtle', icon: 'text-muted-foreground' },
  accent: { Icon: Info, box: 'border-accent-text/20 bg-accent-soft', icon: 'text-accent-text' },
  success: { Icon: CircleCheck, box: 'border-success/20 bg-success-soft', icon: 'text-success' },
  warning: { Icon: TriangleAlert, box: 'border-warning/20 bg-warning-soft', icon: 'text-warning' },
  danger: { Icon: CircleAlert, box: 'border-danger/20 bg-danger-soft', icon: 'text-danger' },
};

interface CalloutProps {
  tone?: Tone;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Callout({ tone = 'neutral', title, action, className, children }: CalloutProps): ReactNode {
  const { Icon, box, icon } = LOOKS[tone];
  return (
    <div
      role={tone === 'danger' ? 'alert' : undefined}
      className={cn(
        'flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border px-3 py-2.5',
        box,
        className,
      )}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon className={cn('mt-0.5', icon)} />
        <div className="min-w-0 flex-1 wrap-anywhere">
          {title && <p className="font-medium">{title}</p>}
          {children}
        </div>
      </div>
      {action}
    </div>
  );
}
