import { useTranslations } from 'next-intl';
import { memo, type ReactNode } from 'react';
import type { Part } from '@/lib/chat/schemas';
import { stringifyExact } from '@/lib/platform/exact-json';

function draw(part: Part, index: number): ReactNode {
  if (part.type === 'text') {
    return (
      <p key={index} dir="auto" className="text-base whitespace-pre-wrap">
        {part.text}
      </p>
    );
  }
  if (part.type !== 'command') return null;
  const args = Object.keys(part.arguments).length > 0 && stringifyExact(part.arguments);
  return (
    <p key={index} className="line-clamp-3 font-mono text-xs/5.5">
      <span className="font-medium">/{part.serverToolName}</span>{' '}
      <span className="text-muted-foreground">{args && args.slice(0, 1000)}</span>
    </p>
  );
}

export const UserMessage = memo(function UserMessage({ parts }: { parts: Part[] }): ReactNode {
  const t = useTranslations('chat');
  return (
    <article
      aria-label={t('you')}
      className="max-w-[85%] self-end rounded-2xl rounded-br-md bg-muted px-3.5 py-2 wrap-anywhere"
    >
      {parts.map(draw)}
    </article>
  );
});
