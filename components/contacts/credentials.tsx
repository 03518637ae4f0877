import { useQuery } from '@tanstack/react-query';
import { Plus, Trash2 } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { LoadFailure } from '@/components/console/load-failure';
import { Section } from '@/components/console/page';
import { useFirstRows } from '@/components/tools/show-more';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Link } from '@/components/ui/link';
import { Skeleton } from '@/components/ui/skeleton';
import { RelativeTime } from '@/components/ui/time';
import { api, queries } from '@/lib/console/api';
import type { Contact, Credential } from '@/lib/features/contacts/schemas';
import { CredentialDialog } from './credential-dialog';
import { credentialsOf } from './list-params';

function CredentialRow({ contact, credential }: { contact: Contact; credential: Credential }): ReactNode {
  const t = useTranslations('contacts.credentials');
  const format = useFormatter();
  const [doing, setDoing] = useState<'replace' | 'delete' | null>(null);
  const { toolId, toolName: tool, headers } = credential;
  const close = (): void => setDoing(null);
  return (
    <li className="flex items-center gap-2 py-2.5 pr-3 pl-4">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <Link href={`/tools/${toolId}`} className="font-medium hover:underline">
          {tool}
        </Link>
        {Object.entries(headers).map(([name, mask]) => (
          <p key={name} className="font-mono text-xs text-muted-foreground">
            {name}: {mask}
          </p>
        ))}
      </div>
      <RelativeTime
        value={credential.updatedAt}
        className="mr-1 text-xs text-muted-foreground max-sm:hidden"
      />
      <Button size="sm" aria-label={t('replaceFor', { tool })} onClick={() => setDoing('replace')}>
        {t('replace')}
      </Button>
      <Button
        variant="ghost"
        size="icon-sm"
        className="hover:text-danger"
        aria-label={t('deleteFor', { tool })}
        onClick={() => setDoing('delete')}
      >
        <Trash2 />
      </Button>
      {doing === 'replace' && <CredentialDialog contactId={contact.id} stored={credential} onClose={close} />}
      <ConfirmDialog
        open={doing === 'delete'}
        onOpenChange={close}
        title={t('confirm', { tool })}
        confirmLabel={t('delete')}
        onConfirm={() => api.credentials.delete({ id: contact.id, toolId })}
      >
        <p>{t('effects', { name: contact.name, headers: format.list(Object.keys(headers)) })}</p>
      </ConfirmDialog>
    </li>
  );
}

export function Credentials({ contact }: { contact: Contact }): ReactNode {
  const t = useTranslations('contacts.credentials');
  const [adding, setAdding] = useState(false);
  const query = useQuery(credentialsOf(queries, contact.id));
  const credentials = query.data;
  const [shown, more] = useFirstRows(credentials ?? [], 10);

  function rows(): ReactNode {
    if (!credentials) return query.isError ? <LoadFailure query={query} /> : <Skeleton className="h-14" />;
    if (credentials.length === 0) return <p className="px-4 py-3 text-muted-foreground">{t('none')}</p>;
    return (
      <ul className="divide-y">
        {shown.map((credential) => (
          <CredentialRow key={credential.toolId} contact={contact} credential={credential} />
        ))}
      </ul>
    );
  }

  const add = (
    <Button size="sm" disabled={!credentials} onClick={() => setAdding(true)}>
      <Plus />
      {t('add')}
    </Button>
  );
  return (
    <Section title={t('title')} actions={add}>
      <div className="panel overflow-hidden">
        {rows()}
        {more}
      </div>
      {adding && (
        <CredentialDialog
          contactId={contact.id}
          taken={credentials?.map(({ toolId }) => toolId)}
          onClose={() => setAdding(false)}
        />
      )}
    </Section>
  );
}
