import { PackageOpen, RefreshCw, SearchX } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { debounce, parseAsString, parseAsStringLiteral, useQueryState, useQueryStates } from 'nuqs';
import { useDeferredValue, useMemo, type ReactNode } from 'react';
import { Filter } from '@/components/console/table/filter';
import { ContactPicker } from '@/components/contacts/contact-picker';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { SearchInput } from '@/components/ui/input';
import { Skeleton } from '@/components/ui/skeleton';
import type { ServerTool } from '@/lib/features/tools/schemas';
import { CatalogFailure, type CatalogProps } from './catalog-failure';
import { ListedGroup, NameGroup } from './groups';
import { Notices } from './notices';
import { SaveBar } from './save-bar';
import { groupOf, GROUPS, isInView, matcher, tokenTotal, VIEWS } from './selection';
import { ServerToolDrawer } from './server-tool-drawer';
import { useSelection } from './use-selection';

const NONE: ServerTool[] = [];
/** A new address renders the whole page again, so it waits for a pause in typing. */
const WHEN_TYPED = { limitUrlUpdates: debounce(500) };
const NARROWING = { search: parseAsString.withDefault(''), show: parseAsStringLiteral(VIEWS) };

function Loading(): ReactNode {
  const t = useTranslations('tools.picker');
  return (
    <div className="panel divide-y overflow-hidden">
      <output className="block bg-subtle px-4 py-2.5 text-muted-foreground">{t('loading')}</output>
      {Array.from({ length: 4 }, (_, index) => (
        <div key={index} className="flex flex-col gap-2.5 py-3.5 pl-11">
          <Skeleton className="h-3 w-40" />
          <Skeleton className="h-3 w-1/2" />
        </div>
      ))}
    </div>
  );
}

interface PickerProps extends CatalogProps {
  /** False where the catalog cannot be listed as a contact. */
  listAs: false | ((contactId: string | null) => unknown);
}

export function Picker({ listAs, ...props }: PickerProps): ReactNode {
  const { tool, catalog, contactId } = props;
  const t = useTranslations('tools.picker');
  const [{ search, show }, narrow] = useQueryStates(NARROWING);
  const [inspected, inspect] = useQueryState('serverTool', { history: 'push' });
  const serverTools = catalog.data?.results ?? NONE;
  const selection = useSelection(tool.allowsAll ? null : tool.mcpAllowedTools, serverTools);
  const { saved, selected } = selection;

  const words = useDeferredValue(search);
  const inView = useMemo(
    () =>
      serverTools
        .filter((one) => isInView(one, show, saved))
        .map((one) => ({ one, text: `${one.name} ${one.title ?? ''} ${one.description}`.toLowerCase() })),
    [serverTools, show, saved],
  );
  const found = useMemo(() => {
    const matches = matcher(words);
    const all = inView.filter(({ text }) => matches(text)).map(({ one }) => one);
    return GROUPS.map((group) => ({ group, serverTools: all.filter((one) => groupOf(one) === group) }));
  }, [inView, words]);
  const missing = useMemo(() => {
    const listed = new Set(serverTools.map(({ name }) => name));
    return show && show !== 'enabled' ? [] : [...saved].filter((name) => !listed.has(name));
  }, [serverTools, show, saved]);
  const unlisted = missing.filter(matcher(words));
  const tokens = useMemo(() => tokenTotal(serverTools, selected), [serverTools, selected]);

  // A retry forgets the error until it has an answer, and the notice holds the button that started it.
  const hasFailed = catalog.isError || (catalog.isPending && catalog.errorUpdateCount > 0);
  const isLoading = !catalog.data && !hasFailed;
  const hasRows = serverTools.length + saved.size > 0;
  const isSearchable = hasRows || !hasFailed;
  const absence = contactId ? 'notForContact' : 'unlisted';
  const open = serverTools.find(({ name }) => name === inspected);

  function rows(): ReactNode {
    if (isLoading) return <Loading />;
    if (!hasRows)
      return (
        !hasFailed && (
          <EmptyState
            className="panel"
            icon={<PackageOpen />}
            title={t('empty')}
            description={t('emptyHint')}
          />
        )
      );
    if (unlisted.length === 0 && found.every((each) => each.serverTools.length === 0))
      return (
        <EmptyState className="panel" icon={<SearchX />} title={t('noMatches')}>
          <Button onClick={() => narrow(null)}>{t('clear')}</Button>
        </EmptyState>
      );
    return (
      <>
        {found.map((each) => (
          <ListedGroup key={each.group} {...each} selection={selection} inspect={inspect} />
        ))}
        <NameGroup kind={catalog.data ? absence : 'stored'} names={unlisted} selection={selection} />
      </>
    );
  }

  return (
    <div className="flex flex-col gap-3">
      <Notices tool={tool} catalog={catalog.data} />
      <div className="flex flex-wrap items-center gap-2 empty:hidden">
        {isSearchable && (
          <>
            <SearchInput
              label={t('search')}
              className="w-full sm:w-72"
              value={search}
              onChange={(event) => narrow({ search: event.target.value }, WHEN_TYPED)}
            />
            <Filter
              label={t('show')}
              value={show}
              onChange={(view) => narrow({ show: view })}
              options={VIEWS.map((value) => ({ value, label: t(`views.${value}`) }))}
            />
          </>
        )}
        {listAs && (
          <ContactPicker
            isFilter={tool.authSubject === 'shared'}
            label={t('listAs')}
            nobody={t('noContact')}
            value={contactId}
            onChange={listAs}
          />
        )}
        {isSearchable && (
          <Button className="ml-auto" loading={catalog.isFetching} onClick={() => catalog.refetch()}>
            <RefreshCw />
            {t('refresh')}
          </Button>
        )}
      </div>
      {hasFailed && <CatalogFailure {...props} />}
      {rows()}
      {hasRows && !isLoading && (
        <SaveBar tool={tool} selection={selection} tokens={catalog.data ? tokens : null} />
      )}
      {open && (
        <ServerToolDrawer
          tool={tool}
          contactId={contactId}
          serverTool={open}
          onClose={() => void inspect(null)}
        />
      )}
    </div>
  );
}
