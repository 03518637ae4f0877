import { useQuery } from '@tanstack/react-query';
import { Component, type ReactNode } from 'react';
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

/** Text that is nested deeply enough to overflow the parser must not take the conversation down. */
class OrPlain extends Component<{ plain: ReactNode; children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.plain : this.props.children;
  }
}

export function ReplyText(props: { text: string; streaming: boolean }): ReactNode {
  const markdown = useMarkdown();
  const plain = <p className="whitespace-pre-wrap">{props.text}</p>;
  return (
    <div className="text-base/6 wrap-anywhere">
      <OrPlain plain={plain}>{markdown ? <markdown.Markdown {...props} /> : plain}</OrPlain>
    </div>
  );
}
