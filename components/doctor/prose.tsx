import type { ReactNode } from 'react';

/** The doctor's sentences also go to terminals, so their only markup is backticks. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((piece, index) =>
    index % 2 ? (
      <code key={index} className="rounded bg-muted px-1 py-px font-mono text-xs text-foreground">
        {piece}
      </code>
    ) : (
      piece
    ),
  );
}
