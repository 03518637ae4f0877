'use client';

import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn';
import { Link } from './link';
import { Spinner } from './spinner';

const VARIANTS = {
  primary: 'bg-accent text-accent-foreground shadow-xs hover:bg-accent-hover',
  secondary: 'border border-border-strong bg-surface shadow-xs hover:bg-muted',
  ghost: 'text-muted-foreground hover:bg-muted hover:text-foreground',
  danger: 'bg-danger text-background shadow-xs hover:bg-danger/90',
};
const SIZES = {
  sm: 'h-7 px-2.5 [&_svg]:size-3.5',
  md: 'h-8 px-3',
  lg: 'h-9 px-4 text-base',
  icon: 'size-8',
  'icon-sm': 'size-7 [&_svg]:size-3.5',
};

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  className?: string;
}

function buttonClass({ variant = 'secondary', size = 'md', className }: Look): string {
  return cn(
    'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md text-sm font-medium whitespace-nowrap select-none disabled:pointer-events-none disabled:opacity-50',
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

type ButtonProps = ComponentProps<'button'> & Look & { loading?: boolean };

/** While `loading` it ignores presses but is not `disabled`, which would drop the keyboard's focus. */
export function Button({
  variant,
  size,
  className,
  loading,
  children,
  onClick,
  ...props
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-disabled={loading || undefined}
      className={buttonClass({
        variant,
        size,
        className: cn(loading && 'cursor-progress [&>svg:not(:first-child)]:hidden', className),
      })}
      onClick={loading ? (event) => event.preventDefault() : onClick}
      {...props}
    >
      {loading && <Spinner />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  className,
  ...props
}: ComponentProps<typeof Link> & Look): ReactNode {
  return <Link className={buttonClass({ variant, size, className })} {...props} />;
}
