import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { CallResult } from '@/components/cards/types';
import { CodeBlock, JsonBlock } from '@/components/ui/code-block';

type Block = CallResult['content'][number];

const MEDIA_TYPE = /^(image|audio)\/[\w.+-]+$/i;

function mediaUrl(block: Block): string | null {
  const { mimeType, data, blob } = (block.type === 'resource' ? (block.resource ?? {}) : block) as Block;
  const base64 = data ?? blob;
  const isMedia = typeof mimeType === 'string' && MEDIA_TYPE.test(mimeType) && typeof base64 === 'string';
  return isMedia && base64 ? `data:${mimeType.toLowerCase()};base64,${base64}` : null;
}

export function CallMedia({ result, name }: { result: CallResult; name: string }): ReactNode {
  const t = useTranslations('chat.call');
  return result.content.map(mediaUrl).map((url, index) => {
    if (!url) return null;
    return url.startsWith('data:image') ? (
      // oxlint-disable-next-line nextjs/no-img-element -- the bytes are already here, with nothing to optimize
      <img
        key={index}
        src={url}
        alt={t('picture', { name })}
        className="max-h-80 max-w-full self-start rounded-lg border"
      />
    ) : (
      // oxlint-disable-next-line jsx-a11y/media-has-caption -- a result carries no captions
      <audio key={index} src={url} controls aria-label={t('sound', { name })} className="max-w-full" />
    );
  });
}

function ResultBlock({ block }: { block: Block }): ReactNode {
  const t = useTranslations('chat.call');
  const { text, uri } = (block.type === 'resource' ? (block.resource ?? {}) : block) as Block;
  if (typeof text !== 'string') return <JsonBlock label={t('result')} value={block} />;
  // An embedded resource, such as a card's HTML, must not push the answer out of sight.
  if (typeof uri === 'string') return <CodeBlock label={uri} text={text} className="max-h-28" />;
  return <CodeBlock label={t('result')} text={text} />;
}

/** All of a result but its pictures and sounds, which `CallMedia` shows without unfolding. */
export function CallResultBlocks({ result }: { result: CallResult }): ReactNode {
  const t = useTranslations('chat.call');
  const { content, structuredContent } = result;
  if (content.length === 0 && structuredContent === undefined) {
    return <p className="text-muted-foreground">{t('emptyResult')}</p>;
  }
  return (
    <>
      {content
        .filter((block) => !mediaUrl(block))
        .map((block, index) => (
          <ResultBlock key={index} block={block} />
        ))}
      {structuredContent !== undefined && (
        <JsonBlock label={t('structured')} value={structuredContent} className="max-h-64" />
      )}
    </>
  );
}
