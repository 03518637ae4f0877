import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { ContactPicker } from '@/components/contacts/contact-picker';
import { reveal } from '@/components/tools/reveal';
import { useServerTools, type CatalogQuery } from '@/components/tools/use-tool';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Segmented } from '@/components/ui/segmented';
import { Skeleton } from '@/components/ui/skeleton';
import { useErrorMessage } from '@/components/ui/use-error-message';
import type { ToolChoice } from './choices';
import { ServerToolTable } from './server-tool-table';

interface ToolOptionsProps {
  choice: ToolChoice;
  onChange: (choice: ToolChoice) => void;
}

function Options({ choice, onChange, query }: ToolOptionsProps & { query: CatalogQuery }): ReactNode {
  const t = useTranslations('agents.tools');
  const common = useTranslations('common');
  const messageOf = useErrorMessage();
  const isAdmin = useViewer().can('admin');
  const catalog = query.data?.results;

  if (!catalog) {
    const retry = (
      <Button size="sm" onClick={() => query.refetch()}>
        {common('retry')}
      </Button>
    );
    if (!query.isError) return <Skeleton className="h-28" />;
    return (
      <Callout tone="warning" title={t('unreadable')} action={retry}>
        {messageOf(query.error)}
      </Callout>
    );
  }

  const enabled = catalog.filter((listed) => listed.enabled).map(({ name }) => name);
  return (
    <div ref={reveal} className="flex scroll-my-16 flex-col gap-2.5">
      <Segmented
        aria-label={t('scope', { name: choice.toolName })}
        disabled={!isAdmin}
        value={choice.serverTools ? 'selection' : 'all'}
        onValueChange={(scope) => onChange({ ...choice, serverTools: scope === 'all' ? null : enabled })}
        options={(['all', 'selection'] as const).map((value) => ({ value, label: t(value) }))}
      />
      <ServerToolTable choice={choice} catalog={catalog} onChange={onChange} />
      <div className="flex min-h-7 flex-wrap items-center gap-x-3 gap-y-1.5">
        <p className="flex-1 basis-56 text-xs text-muted-foreground">
          {t(choice.askFirst ? 'customHint' : 'defaultHint')}
        </p>
        {isAdmin && choice.askFirst && (
          <Button size="sm" onClick={() => onChange({ ...choice, askFirst: null })}>
            {t('reset')}
          </Button>
        )}
      </div>
    </div>
  );
}

export function ToolOptions({
  isPerContact,
  ...props
}: ToolOptionsProps & { isPerContact: boolean }): ReactNode {
  const t = useTranslations('tools.picker');
  const isAdmin = useViewer().can('admin');
  const [contactId, setContactId] = useState<string | null>(null);
  const query = useServerTools(props.choice.toolId, contactId);
  return (
    <div className="flex flex-col gap-2.5">
      {isPerContact && isAdmin && (
        <div className="flex">
          <ContactPicker
            label={t('listAs')}
            nobody={t('noContact')}
            value={contactId}
            onChange={setContactId}
          />
        </div>
      )}
      {isPerContact && !contactId && query.isError ? (
        <Callout title={t('awaits.contact')}>{t('awaits.contactHint', { isAdmin: String(isAdmin) })}</Callout>
      ) : (
        <Options {...props} query={query} />
      )}
    </div>
  );
}
