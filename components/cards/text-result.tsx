import type { ReactNode } from 'react';
import { JsonBlock } from '@/components/ui/code-block';
import type { CallResult } from './types';

/** What stands in for a card that is missing or broken. */
export function TextResult({ result }: { result: CallResult }): ReactNode {
  const text = result.content.find((block) => block.type === 'text')?.text;
  if (typeof text === 'string') {
    return (
      <p
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
        tabIndex={0}
        dir="auto"
        className="panel max-h-96 overflow-y-auto px-3 py-2.5 text-base wrap-anywhere whitespace-pre-wrap"
      >
        {text}
      </p>
    );
  }
  return result.structuredContent !== undefined && <JsonBlock value={result.structuredContent} />;
}
