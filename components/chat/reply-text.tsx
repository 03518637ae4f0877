import { useQuery } from '@tanstack/react-query';
import { Component, memo, type ReactNode } from 'react';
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

interface TextProps {
  text: string;
  streaming: boolean;
}

function Formatted({ plain, ...props }: TextProps & { plain: ReactNode }): ReactNode {
  const markdown = useMarkdown();
  return <OrPlain plain={plain}>{markdown ? <markdown.Markdown {...props} /> : plain}</OrPlain>;
}

/** Far from the viewport the text stays as it was written: cheap to draw, and there for find-in-page. */
export const ReplyText = memo(function ReplyText({
  isNear,
  ...props
}: TextProps & { isNear: boolean }): ReactNode {
  const plain = (
    <p dir="auto" className="whitespace-pre-wrap">
      {props.text}
    </p>
  );
  return (
    <div className="text-base/6 wrap-anywhere">{isNear ? <Formatted {...props} plain={plain} /> : plain}</div>
  );
});
