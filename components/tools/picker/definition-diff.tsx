import { useTranslations } from 'next-intl';
import { useMemo, type ReactNode } from 'react';
import { cn } from '@/components/ui/cn';
import type { ServerTool } from '@/lib/features/tools/schemas';
import { jsonChanges, textChanges, type Stretch } from './definition-changes';

const LOOKS = {
  kept: { Tag: 'span', className: '' },
  added: { Tag: 'ins', className: 'bg-success-soft text-success decoration-dotted underline-offset-4' },
  removed: { Tag: 'del', className: 'bg-danger-soft text-danger' },
} as const;

function Part({
  label,
  stretches,
  lines,
}: {
  label: string;
  stretches: Stretch[];
  lines?: boolean;
}): ReactNode {
  if (stretches.length === 0) return null;
  return (
    <figure className="overflow-hidden rounded-lg border bg-subtle">
      <figcaption className="border-b px-3 py-2 text-xs font-medium">{label}</figcaption>
      <div className={cn('py-2 wrap-anywhere whitespace-pre-wrap', lines ? 'font-mono text-xs' : 'px-3')}>
        {stretches.map(({ kind, text }, index) => {
          const { Tag, className } = LOOKS[kind];
          return (
            <Tag key={index} className={cn(className, lines && 'block px-3 no-underline')}>
              {text}
            </Tag>
          );
        })}
      </div>
    </figure>
  );
}

export function DefinitionDiff({ serverTool }: { serverTool: ServerTool }): ReactNode {
  const t = useTranslations('tools.detail');
  const changes = useMemo(() => {
    const accepted = serverTool.accepted ?? serverTool;
    return {
      description: textChanges(accepted.description, serverTool.description),
      schema: jsonChanges(accepted.inputSchema, serverTool.inputSchema),
      annotations: jsonChanges(accepted.annotations, serverTool.annotations),
    };
  }, [serverTool]);
  return (
    <>
      <Part label={t('description')} stretches={changes.description} />
      <Part lines label={t('schema')} stretches={changes.schema} />
      <Part lines label={t('annotations')} stretches={changes.annotations} />
    </>
  );
}
