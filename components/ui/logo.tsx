import type { ReactNode } from 'react';

/** Four jacks, two of them patched together. */
export function Logo({ className }: { className: string }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 32 32" fill="#fff" className={className}>
      <rect width="32" height="32" rx="8" className="fill-accent" />
      <path d="M10 10c0 10 12 2 12 12" fill="none" stroke="#fff" strokeWidth="2.5" />
      <circle cx="10" cy="10" r="3.5" />
      <circle cx="22" cy="22" r="3.5" />
      <circle cx="22" cy="10" r="2" opacity=".5" />
      <circle cx="10" cy="22" r="2" opacity=".5" />
    </svg>
  );
}
