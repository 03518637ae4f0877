'use client';

import { MessagesSquare } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Page, Section } from '@/components/console/page';
import { PendingPage } from '@/components/console/pending';
import { RecentExecutions } from '@/components/executions/recent-executions';
import { ContactGrants } from '@/components/grants/contact-grants';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Conversations } from './conversations';
import { Credentials } from './credentials';
import { Details } from './details';
import { EraseCard } from './erase-card';
import { SignOutButton } from './sign-out-button';
import { useContact } from './use-contact';

export function ContactPage({ id }: { id: string }): ReactNode {
  const t = useTranslations('contacts');
  const query = useContact(id);
  const contact = query.data;
  const back = { href: '/contacts', label: t('title') };
  if (!contact) return <PendingPage query={query} back={back} />;

  const chat = (
    <ButtonLink href={`/playground?contact=${id}`}>
      <MessagesSquare />
      {t('chat')}
    </ButtonLink>
  );
  const allExecutions = (
    <ButtonLink href={`/executions?contactId=${id}`} variant="ghost" size="sm">
      {t('executions.all')}
    </ButtonLink>
  );
  return (
    <Page
      key={id}
      title={contact.name}
      badge={!contact.sourceId && <Badge>{t('kinds.anonymous')}</Badge>}
      back={back}
      actions={
        <>
          {contact.sourceId && <SignOutButton contact={contact} />}
          {chat}
        </>
      }
    >
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[23rem_minmax(0,1fr)]">
        <Details contact={contact} />
        <div className="flex flex-col gap-6">
          <Credentials contact={contact} />
          <ContactGrants contact={contact} />
        </div>
      </div>
      <Conversations contactId={id} />
      <Section title={t('executions.title')} actions={allExecutions}>
        <RecentExecutions contactId={id} />
      </Section>
      <EraseCard contact={contact} />
    </Page>
  );
}
