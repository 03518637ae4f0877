import type { ReactNode } from 'react';
import { Logo } from '@/components/ui/logo';

/** A page outside the console's shell: one heading, and one thing to do. */
export function Standalone({
  heading,
  description,
  children,
}: {
  heading: string;
  description?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center bg-subtle px-4 pt-10 pb-[12dvh]">
      <Logo className="size-10" />
      <h1 className="mt-5 text-center text-xl font-semibold wrap-anywhere">{heading}</h1>
      {description && (
        <p className="mt-1.5 max-w-sm text-center text-base text-balance wrap-anywhere text-muted-foreground">
          {description}
        </p>
      )}
      {children && <div className="mt-6 flex w-full max-w-sm justify-center gap-2">{children}</div>}
    </main>
  );
}
