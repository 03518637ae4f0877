import { ImageIcon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
// The core entry has no HTML parser, so markup in the text stays text.
import { defaultRehypePlugins, Streamdown, type Components, type ExtraProps } from 'streamdown/core';
import { safeLink } from '@/components/cards/links';
import { CodeBlock } from '@/components/ui/code-block';

function SafeLink({ href, children }: { href?: string; children?: ReactNode } & ExtraProps): ReactNode {
  const link = safeLink(href);
  if (!link) return children;
  return (
    <a href={link} title={link} target="_blank" rel="noopener noreferrer" className="link">
      {children}
    </a>
  );
}

/** Loading an image would send its address, and whatever a model was tricked into putting there. */
function ImageAsLink({ src, alt }: { src?: unknown; alt?: string } & ExtraProps): ReactNode {
  const t = useTranslations('chat');
  const link = safeLink(src);
  return (
    <SafeLink href={link ?? undefined}>
      <ImageIcon className="mr-1 inline align-text-bottom" />
      {t('image', { name: alt || (link ?? '') })}
    </SafeLink>
  );
}

// The sanitizer only: links and images are decided here.
const PLUGINS = [defaultRehypePlugins.sanitize].filter((plugin) => plugin !== undefined);

const COMPONENTS: Components = {
  a: SafeLink,
  img: ImageAsLink,
  // A reply's headings rank below the page's own.
  h1: ({ children }) => <h2 className="text-lg font-semibold">{children}</h2>,
  h2: ({ children }) => <h2 className="text-lg font-semibold">{children}</h2>,
  h3: ({ children }) => <h3 className="font-semibold">{children}</h3>,
  h4: ({ children }) => <h4 className="font-semibold">{children}</h4>,
  inlineCode: ({ children }) => <code className="rounded bg-muted px-1 py-0.5 text-sm">{children}</code>,
  code: ({ children, className }) => (
    <CodeBlock
      text={typeof children === 'string' ? children.trimEnd() : ''}
      json={className === 'language-json'}
    />
  ),
  table: ({ children }) => (
    <div className="panel overflow-x-auto">
      <table className="w-full wrap-normal">{children}</table>
    </div>
  ),
};

export function Markdown({ text, streaming }: { text: string; streaming: boolean }): ReactNode {
  return (
    <Streamdown
      components={COMPONENTS}
      rehypePlugins={PLUGINS}
      controls={false}
      dir="auto"
      isAnimating={streaming}
      parseIncompleteMarkdown={streaming}
      className="space-y-3 [&_:is(ul,ol)]:list-outside [&_:is(ul,ol)]:pl-6 [&_li]:py-0.5"
    >
      {text}
    </Streamdown>
  );
}
