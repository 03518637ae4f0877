import type { ReactNode } from 'react';
import { CodeBlock, JsonBlock } from '@/components/ui/code-block';
import type { CallResult } from './types';

/** What stands in for a card that is missing or broken. */
export function TextResult({ result }: { result: CallResult }): ReactNode {
  const text = result.content.find((block) => block.type === 'text')?.text;
  if (typeof text === 'string') return <CodeBlock text={text} />;
  return result.structuredContent !== undefined && <JsonBlock value={result.structuredContent} />;
}
