'use client';

import { ChevronRight } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Badge, type Tone } from '@/components/ui/badge';
import { CodeBlock } from '@/components/ui/code-block';
import type { SchemaField } from './fields';
import type { Operation } from './operations';

const METHOD_TONES: Record<string, Tone> = {
  POST: 'accent',
  PATCH: 'warning',
  PUT: 'warning',
  DELETE: 'danger',
};

/** Descriptions mark code with backticks. */
function withCode(text: string): ReactNode {
  return text.split('`').map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}

function Fields({
  title,
  note,
  fields,
  input,
}: {
  title: string;
  note?: string;
  fields: SchemaField[];
  input?: boolean;
}): ReactNode {
  const t = useTranslations('settings.reference');
  if (input && fields.length === 0) return null;
  return (
    <div>
      <h3 className="pb-1.5 font-medium">
        {title} <span className="font-normal text-muted-foreground">{note}</span>
      </h3>
      <ul className="text-xs wrap-anywhere text-muted-foreground *:grid *:gap-x-4 *:border-t *:py-1.5 sm:*:grid-cols-[2fr_3fr]">
        {fields.map((field) => (
          <li key={field.path}>
            <span>
              <code className="text-foreground">{field.path}</code>{' '}
              {input && field.required && <span className="text-warning">{t('required')}</span>}
            </span>
            <div>
              <code>{field.type}</code>
              {field.description && <p>{withCode(field.description)}</p>}
              {field.default !== undefined && <p>{t('default', { value: JSON.stringify(field.default) })}</p>}
            </div>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Its fields are drawn only once it is open: all of them together are most of a megabyte of HTML. */
export function OperationRow({ operation }: { operation: Operation }): ReactNode {
  const t = useTranslations('settings.reference');
  const { method, path, summary, description, parameters, body, responses, curl } = operation;
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        className="group flex w-full items-center gap-3 px-4 py-2.5 text-left -outline-offset-2 hover:bg-muted/50"
        onClick={() => setOpen(!open)}
      >
        <Badge tone={METHOD_TONES[method]} className="w-15 justify-center font-mono">
          {method}
        </Badge>
        <span className="grid min-w-0 flex-1 items-baseline gap-x-4 lg:grid-cols-2">
          <code className="text-xs font-medium wrap-anywhere">{path}</code>
          <span className="text-muted-foreground">{summary}</span>
        </span>
        <ChevronRight className="text-muted-foreground group-aria-expanded:rotate-90" />
      </button>
      {open && (
        <div className="flex flex-col gap-5 border-t p-4">
          {description && <p>{withCode(description)}</p>}
          <CodeBlock label={t('example')} text={curl} />
          <Fields input title={t('parameters')} fields={parameters} />
          <Fields input title={t('body')} fields={body} />
          {responses.map(({ status, mediaType, fields }) => (
            <Fields
              key={`${status} ${mediaType}`}
              title={t('response', { status })}
              note={mediaType}
              fields={fields}
            />
          ))}
        </div>
      )}
    </div>
  );
}
