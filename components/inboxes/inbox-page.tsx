'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import { parseAsStringLiteral, useQueryState } from 'nuqs';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { Page } from '@/components/console/page';
import { PendingPage } from '@/components/console/pending';
import { Conversations } from '@/components/contacts/conversations';
import { Field } from '@/components/ui/field';
import { Switch } from '@/components/ui/switch';
import { Tabs } from '@/components/ui/tabs';
import { useErrorMessage } from '@/components/ui/use-error-message';
import { queries } from '@/lib/console/api';
import type { Inbox } from '@/lib/features/inboxes/schemas';
import { AccessCard } from './access-card';
import { DeleteCard } from './delete-card';
import { InboxStatus } from './inbox-status';
import { Install } from './install';
import { LookCard, useLookForm } from './look-card';
import { Preview } from './preview';

const TABS = ['install', 'settings', 'conversations'] as const;

function Loaded({ inbox, publicUrl }: { inbox: Inbox; publicUrl: string }): ReactNode {
  const t = useTranslations('inboxes');
  const messageOf = useErrorMessage();
  const [tab, setTab] = useQueryState('tab', parseAsStringLiteral(TABS).withDefault('install'));
  const look = useLookForm(inbox);
  const switching = useMutation(
    queries.inboxes.update.mutationOptions({ onError: (error) => toast.error(messageOf(error)) }),
  );

  const content = {
    install: <Install inbox={inbox} publicUrl={publicUrl} />,
    settings: (
      <div className="flex flex-col gap-5">
        <AccessCard inbox={inbox} />
        <LookCard form={look} />
        <DeleteCard inbox={inbox} />
      </div>
    ),
    conversations: tab === 'conversations' && <Conversations inboxId={inbox.id} />,
  };
  const power = (
    <Field inline label={t('active')} className="py-1">
      <Switch
        checked={inbox.isActive}
        onCheckedChange={(isActive) => switching.mutate({ id: inbox.id, isActive })}
      />
    </Field>
  );
  return (
    <Page
      title={inbox.name}
      badge={<InboxStatus inbox={inbox} />}
      back={{ href: '/inboxes', label: t('title') }}
      actions={power}
    >
      <div className="grid grid-cols-1 items-start gap-8 xl:grid-cols-[minmax(0,1fr)_24rem]">
        <Tabs
          keepMounted
          label={t('tabs.label')}
          value={tab}
          onValueChange={(next) => void setTab(next)}
          tabs={TABS.map((value) => ({ value, label: t(`tabs.${value}`), content: content[value] }))}
        />
        <div className="max-w-md xl:sticky xl:top-6">
          <Preview inbox={inbox} look={look.values} />
        </div>
      </div>
    </Page>
  );
}

export function InboxPage({ id, publicUrl }: { id: string; publicUrl: string }): ReactNode {
  const t = useTranslations('inboxes');
  const query = useQuery(queries.inboxes.get.queryOptions({ input: { id } }));
  if (!query.data) return <PendingPage query={query} back={{ href: '/inboxes', label: t('title') }} />;
  return <Loaded key={id} inbox={query.data} publicUrl={publicUrl} />;
}
