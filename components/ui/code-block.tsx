'use client';

import { useTranslations } from 'next-intl';
import { useMemo, useState, type ReactNode } from 'react';
import { stringifyExact } from '@/lib/platform/exact-json';
import { Button } from './button';
import { cn } from './cn';
import { CopyButton } from './copy-button';

// Laying out megabytes at once would freeze the page, so long text appears in growing parts.
const FIRST_PART = 20_000;
const JSON_TOKEN = /("(?:[^"\\\n]|\\.)*(?:":?|\\?$)|-?\d[\d.eE+-]*|true|false|null)/;

function tokenClass(token: string): string {
  if (!token.startsWith('"')) return 'text-accent-text';
  return token.endsWith('":') ? 'text-muted-foreground' : 'text-success';
}

function colourJson(text: string): ReactNode[] {
  const tokens = text.slice(0, FIRST_PART).split(JSON_TOKEN);
  const coloured = tokens.map((token, index) =>
    index % 2 ? (
      <span key={index} className={tokenClass(token)}>
        {token}
      </span>
    ) : (
      token
    ),
  );
  return [...coloured, text.slice(FIRST_PART)];
}

interface BlockProps {
  /** Shown above the text. */
  label?: string;
  className?: string;
}

export function CodeBlock({
  text,
  json,
  label,
  className,
}: BlockProps & { text: string; json?: boolean }): ReactNode {
  const t = useTranslations('common');
  const [limit, setLimit] = useState(FIRST_PART);
  const shown = useMemo(
    () => (json ? colourJson(text.slice(0, limit)) : text.slice(0, limit)),
    [json, text, limit],
  );
  return (
    <figure
      aria-label={label}
      className={cn(
        'relative flex max-h-96 min-w-0 flex-col overflow-hidden rounded-lg border bg-subtle',
        className,
      )}
    >
      {label && (
        <figcaption className="shrink-0 truncate border-b py-2 pr-10 pl-3 text-xs font-medium">
          {label}
        </figcaption>
      )}
      <CopyButton text={text} className="absolute top-[3px] right-1" />
      <pre
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
        tabIndex={0}
        className={cn(
          'overflow-auto px-3 py-2 font-mono text-xs wrap-anywhere whitespace-pre-wrap -outline-offset-2',
          !label && 'pr-9',
        )}
      >
        {shown}
      </pre>
      {text.length > limit && (
        <Button
          variant="ghost"
          size="sm"
          className="rounded-none border-t"
          onClick={() => setLimit(limit * 4)}
        >
          {t('showMore', { remaining: text.length - limit })}
        </Button>
      )}
    </figure>
  );
}

export function JsonBlock({ value, ...props }: BlockProps & { value: unknown }): ReactNode {
  const text = useMemo(() => stringifyExact(value, 2), [value]);
  return <CodeBlock json text={text} {...props} />;
}
