import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Markdown } from './markdown';

/** The renderer loads after the page's first paint. Not through Suspense, which would hold its fallback. */
export function useMarkdown(): { Markdown: typeof Markdown } | undefined {
  const query = useQuery({
    queryKey: ['markdown'],
    queryFn: () => import('./markdown').then(({ Markdown }) => ({ Markdown })),
    staleTime: 'static',
  });
  return query.data;
}

export function ReplyText(props: { text: string; streaming: boolean }): ReactNode {
  const markdown = useMarkdown();
  return (
    <div className="text-base/6 wrap-anywhere">
      {markdown ? <markdown.Markdown {...props} /> : <p className="whitespace-pre-wrap">{props.text}</p>}
    </div>
  );
}
