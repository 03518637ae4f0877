import { ChevronLeft } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import { Link } from '@/components/ui/link';

interface PageProps {
  title: ReactNode;
  description?: ReactNode;
  /** Beside the title, such as a status. */
  badge?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string };
  /** For pages that are mostly a form. */
  narrow?: boolean;
  children: ReactNode;
}

/** A padded page with its heading. A page that fills the window, such as the playground, does without. */
export function Page({ title, description, badge, actions, back, narrow, children }: PageProps): ReactNode {
  return (
    <div
      data-page
      className={cn(
        'mx-auto flex w-full flex-col gap-6 px-4 pt-5 pb-16 md:px-8 md:pt-8',
        narrow ? 'max-w-3xl' : 'max-w-6xl',
      )}
    >
      <header>
        {back && (
          <Link
            href={back.href}
            className="mb-2 -ml-1 flex w-fit items-center gap-0.5 rounded text-muted-foreground hover:text-foreground"
          >
            <ChevronLeft />
            {back.label}
          </Link>
        )}
        <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
          <div className="min-w-0 flex-1 basis-full sm:basis-56">
            <div className="flex flex-wrap items-center gap-x-3">
              <h1 className="text-xl font-semibold wrap-anywhere">{title}</h1>
              {badge}
            </div>
            {description && (
              <div className="mt-0.5 text-pretty wrap-anywhere text-muted-foreground">{description}</div>
            )}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      </header>
      {children}
    </div>
  );
}

export function Section({
  title,
  actions,
  children,
}: {
  title: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className="flex min-w-0 flex-col gap-2.5">
      <div className="flex min-h-7 items-center justify-between gap-3">
        <h2 id={id} className="text-base font-semibold">
          {title}
        </h2>
        {actions}
      </div>
      {children}
    </section>
  );
}
