import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useViewer } from '@/components/console/viewer';
import { useContact } from '@/components/contacts/use-contact';
import { Link } from '@/components/ui/link';
import { Skeleton } from '@/components/ui/skeleton';
import { isApiError } from '@/lib/console/errors';

/** A tester may not read contacts, and is led to this one's executions instead. */
export function ContactLink({ id }: { id: string }): ReactNode {
  const t = useTranslations();
  const isAdmin = useViewer().can('admin');
  const { data, error } = useContact(id);
  if (error) return isApiError(error, 'NOT_FOUND') ? t('contacts.erased') : id;
  if (isAdmin && !data) return <Skeleton className="inline-block h-3 w-28" />;
  return (
    <Link href={data ? `/contacts/${id}` : `/executions?contactId=${id}`} className="link">
      {data?.name ?? t('executions.showExecutions')}
    </Link>
  );
}
