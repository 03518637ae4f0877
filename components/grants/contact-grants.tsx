'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link2 } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { Section } from '@/components/console/page';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog, DialogBody } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { Link } from '@/components/ui/link';
import { api, queries } from '@/lib/console/api';
import type { Contact } from '@/lib/features/contacts/schemas';
import type { Connector } from '@/lib/features/grants/schemas';
import { AuthorizeButton } from './authorize-button';
import { CodeForm } from './code-form';
import { DisconnectButton } from './disconnect-button';
import { GrantList, GrantRow } from './grant-row';

type Person = Pick<Contact, 'id' | 'name' | 'sourceId'>;

function ConnectorRow({ contact, connector }: { contact: Person; connector: Connector }): ReactNode {
  const t = useTranslations('grants.contact');
  const { toolId, name, grant } = connector;
  // Without a link, the dialog only takes a code.
  const [dialog, setDialog] = useState<{ link?: string } | null>(null);
  const names = { tool: name, contact: contact.name };

  async function confirm(code: string): Promise<void> {
    await api.grants.confirm({ id: toolId, contactId: contact.id, code });
    setDialog(null);
    toast.success(t('connected', names));
  }

  return (
    <GrantRow
      grant={grant}
      title={
        <Link href={`/tools/${toolId}`} className="rounded-sm hover:underline">
          {name}
        </Link>
      }
    >
      {grant && <DisconnectButton grant={grant} />}
      {contact.sourceId !== null && grant?.status !== 'active' && (
        <>
          <Button
            variant="ghost"
            size="sm"
            aria-label={t('enterCodeLabel', names)}
            onClick={() => setDialog({})}
          >
            {t('enterCode')}
          </Button>
          <AuthorizeButton
            toolId={toolId}
            contactId={contact.id}
            grant={grant}
            size="sm"
            aria-label={t('linkLabel', names)}
            onLink={(link) => setDialog({ link })}
          >
            <Link2 />
            {t('link')}
          </AuthorizeButton>
        </>
      )}
      {dialog && (
        <Dialog
          open
          onOpenChange={() => setDialog(null)}
          title={t('dialogTitle', names)}
          className="max-w-lg"
        >
          <DialogBody>
            {dialog.link && (
              <>
                <p>{t('send', names)}</p>
                <Field label={t('link')}>
                  <div className="flex items-center gap-1">
                    <Input
                      readOnly
                      value={dialog.link}
                      className="font-mono text-xs"
                      onFocus={(event) => event.target.select()}
                    />
                    <CopyButton text={dialog.link} label={t('copyLink')} />
                  </div>
                </Field>
              </>
            )}
            <CodeForm onCode={confirm} hint={t('codeHint', names)} />
          </DialogBody>
        </Dialog>
      )}
    </GrantRow>
  );
}

/** A contact's grants, per tool. For admins. */
export function ContactGrants({ contact }: { contact: Person }): ReactNode {
  const t = useTranslations('grants.contact');
  const [page, setPage] = useState(1);
  const input = { id: contact.id, page, pageSize: 10 };
  const query = useQuery(
    queries.grants.contactConnectors.queryOptions({
      input,
      placeholderData: page > 1 ? keepPreviousData : undefined,
    }),
  );
  return (
    <Section title={t('title')}>
      {contact.sourceId === null && !!query.data?.count && <Callout>{t('anonymous')}</Callout>}
      <GrantList
        label={t('title')}
        query={query}
        page={page}
        onPage={setPage}
        empty={<p className="px-4 py-3 text-muted-foreground">{t('empty')}</p>}
      >
        {(connector) => <ConnectorRow key={connector.toolId} contact={contact} connector={connector} />}
      </GrantList>
    </Section>
  );
}
