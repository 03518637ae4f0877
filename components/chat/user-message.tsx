import { useTranslations } from 'next-intl';
import { memo, type ReactNode } from 'react';
import { SentFiles } from '@/components/attachments/sent-files';
import type { Part } from '@/lib/chat/schemas';
import type { FilePart } from '@/lib/features/attachments/schemas';
import { stringifyExact } from '@/lib/platform/exact-json';
import { useChatActions } from './chat-context';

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

function Files({ files }: { files: FilePart[] }): ReactNode {
  return <SentFiles files={files} backend={useChatActions().files} />;
}

export const UserMessage = memo(function UserMessage({ parts }: { parts: Part[] }): ReactNode {
  const t = useTranslations('chat');
  const files = parts.filter((part) => part.type === 'file');
  const said = parts.filter((part) => (part.type === 'text' ? part.text : part.type === 'command'));
  return (
    <article aria-label={t('you')} className="flex max-w-[85%] flex-col items-end gap-2 self-end">
      {files.length > 0 && <Files files={files} />}
      {said.length > 0 && (
        <div className="max-w-full rounded-2xl rounded-br-md bg-muted px-3.5 py-2 wrap-anywhere">
          {said.map(draw)}
        </div>
      )}
    </article>
  );
});
