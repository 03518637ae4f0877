import type { ReactNode } from 'react';

/** A rich-text tag that links to a new tab, so that the form stays as it is. Its lists are read again on return. */
export function asideLink(href: string): (text: ReactNode) => ReactNode {
  return function AsideLink(text) {
    return (
      <a href={href} target="_blank" className="link">
        {text}
      </a>
    );
  };
}
