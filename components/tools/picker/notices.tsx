import { useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import { useEffect, useState, type ReactNode } from 'react';
import { Callout } from '@/components/ui/callout';
import { ServerText } from '@/components/ui/server-text';
import type { Catalog, Tool } from '@/lib/features/tools/schemas';
import { ReviewChanges } from './review-changes';

/** Whether the tool was added a moment ago. That holds until it is next saved, and not after a reload. */
function useJustAdded({ updatedAt }: Tool): boolean {
  const [added, setAdded] = useQueryState('added');
  const [addedAt] = useState(added && updatedAt);
  useEffect(() => {
    if (added) void setAdded(null);
  }, [added, setAdded]);
  return addedAt === updatedAt;
}

export function Notices({ tool, catalog }: { tool: Tool; catalog: Catalog | undefined }): ReactNode {
  const t = useTranslations('tools.picker');
  const isJustAdded = useJustAdded(tool);
  const { results = [], warnings = [] } = catalog ?? {};
  const leftOff = results.filter(({ destructive, enabled }) => destructive && !enabled).length;
  return (
    <>
      {isJustAdded && catalog && (
        <Callout tone="success" title={t('added.title', { count: tool.enabledCount })}>
          {leftOff > 0 && t('added.destructive', { count: leftOff })}
        </Callout>
      )}
      <ReviewChanges toolId={tool.id} changed={results.filter(({ changed }) => changed)} />
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          <ServerText text={warning} />
        </Callout>
      ))}
      {tool.allowsAll && (
        <Callout tone="accent" title={t('all.title')}>
          {catalog ? t('all.description', { count: leftOff }) : t('all.unread')}
        </Callout>
      )}
    </>
  );
}
