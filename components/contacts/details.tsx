import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Facts } from '@/components/console/facts';
import { Section } from '@/components/console/page';
import { Button } from '@/components/ui/button';
import { JsonBlock } from '@/components/ui/code-block';
import { CopyButton } from '@/components/ui/copy-button';
import { RelativeTime } from '@/components/ui/time';
import type { Contact } from '@/lib/features/contacts/schemas';
import { ContactDialog } from './contact-dialog';

export function Details({ contact }: { contact: Contact }): ReactNode {
  const t = useTranslations('contacts');
  const [editing, setEditing] = useState(false);
  const { id, sourceId, email, phoneNumber, metadata } = contact;
  const close = (): void => setEditing(false);
  const edit = (
    <Button size="sm" onClick={() => setEditing(true)}>
      {t('edit')}
    </Button>
  );
  return (
    <Section title={t('details')} actions={edit}>
      <div className="panel flex flex-col gap-4 p-4">
        <Facts
          items={[
            sourceId && {
              label: t('sourceId'),
              value: <span className="font-mono text-xs">{sourceId}</span>,
            },
            email && { label: t('email'), value: email },
            phoneNumber && { label: t('phoneNumber'), value: phoneNumber },
            { label: t('createdAt'), value: <RelativeTime value={contact.createdAt} /> },
            {
              label: t('id'),
              value: (
                <span className="flex items-center gap-1 font-mono text-xs">
                  <span className="truncate">{id}</span>
                  <CopyButton text={id} label={t('copyId')} className="-my-1.5" />
                </span>
              ),
            },
          ]}
        />
        {Object.keys(metadata).length > 0 && (
          <JsonBlock label={t('metadata')} value={metadata} className="max-h-64" />
        )}
      </div>
      {editing && <ContactDialog contact={contact} onSaved={close} onClose={close} />}
    </Section>
  );
}
