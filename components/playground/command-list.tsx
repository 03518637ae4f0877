/* oxlint-disable jsx-a11y/prefer-tag-over-role -- a native list cannot be steered from a text box */
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { CatalogQuery } from './catalog';
import { CatalogStatus } from './catalog-status';
import { EntrySummary } from './entry-summary';
import type { CommandMenu } from './use-command-menu';

interface CommandListProps {
  menu: CommandMenu;
  catalog: CatalogQuery;
  agentId: string;
}

export function CommandList({ menu, catalog, agentId }: CommandListProps): ReactNode {
  const t = useTranslations('playground.commands');
  const { id, entries, unlisted, active } = menu;
  return (
    <div className="absolute inset-x-0 bottom-full z-10 mb-2 flex max-h-[min(24rem,50dvh)] animate-fade flex-col gap-1 rounded-xl border bg-surface p-1 shadow-lg">
      {entries.length > 0 && (
        <div id={id} role="listbox" aria-label={t('label')} tabIndex={0} className="min-h-14 overflow-y-auto">
          {entries.map((entry, index) => (
            <button
              key={`${entry.toolId} ${entry.name}`}
              id={`${id}-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onPointerMove={() => menu.activate(index)}
              onClick={() => menu.pick(entry)}
              className="flex w-full rounded-lg px-2.5 py-2 aria-selected:bg-muted"
            >
              <EntrySummary entry={entry} />
            </button>
          ))}
        </div>
      )}
      {entries.length === 0 && !!catalog.data?.results.length && (
        <output className="px-2.5 py-2 text-muted-foreground">{t('noMatches')}</output>
      )}
      {unlisted > 0 && (
        <p className="px-2.5 py-1 text-xs text-muted-foreground">{t('more', { count: unlisted })}</p>
      )}
      <CatalogStatus catalog={catalog} agentId={agentId} />
    </div>
  );
}
