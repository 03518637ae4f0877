import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { cn } from './cn';

export function Spinner({ className }: { className?: string }): ReactNode {
  return <LoaderCircle aria-hidden className={cn('animate-spin', className)} />;
}
