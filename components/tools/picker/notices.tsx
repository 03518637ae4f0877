import { useTranslations } from 'next-intl';
import { useQueryState } from 'nuqs';
import { useEffect, useState, type ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { Catalog, Tool } from '@/lib/features/tools/schemas';
import type { CatalogQuery } from '../use-tool';
import { ReviewChanges } from './review-changes';

interface FailureProps {
  tool: Tool;
  catalog: CatalogQuery;
  openSettings: () => void;
}

export function CatalogFailure({ tool, catalog, openSettings }: FailureProps): ReactNode {
  const t = useTranslations('tools.picker');
  const common = useTranslations('common');
  const messageOf = useErrorMessage();
  const isAdmin = useViewer().can('admin');
  const wantsOAuth = tool.status === 'needs_authorization';
  const actions = (
    <div className="flex gap-2">
      {isAdmin && (
        <Button size="sm" onClick={openSettings}>
          {t(wantsOAuth ? 'oauth.action' : 'failure.action')}
        </Button>
      )}
      <Button size="sm" loading={catalog.isFetching} onClick={() => catalog.refetch()}>
        {common('retry')}
      </Button>
    </div>
  );
  return wantsOAuth ? (
    <Callout tone="warning" title={t('oauth.title')} action={actions}>
      {t('oauth.description')}
    </Callout>
  ) : (
    <Callout tone="danger" title={t(catalog.data ? 'failure.stale' : 'failure.title')} action={actions}>
      {catalog.error ? messageOf(catalog.error) : tool.lastError}
    </Callout>
  );
}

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
  if (!catalog) return null;
  const { results, warnings } = catalog;
  const leftOff = results.filter(({ destructive, enabled }) => destructive && !enabled).length;
  return (
    <>
      {isJustAdded && (
        <Callout tone="success" title={t('added.title', { count: tool.enabledCount })}>
          {leftOff > 0 && t('added.destructive', { count: leftOff })}
        </Callout>
      )}
      <ReviewChanges toolId={tool.id} changed={results.filter(({ changed }) => changed)} />
      {warnings.map((warning) => (
        <Callout key={warning} tone="warning">
          {warning}
        </Callout>
      ))}
      {tool.mcpAllowedTools === null && (
        <Callout tone="accent" title={t('all.title')}>
          {t('all.description', { count: leftOff })}
        </Callout>
      )}
    </>
  );
}
