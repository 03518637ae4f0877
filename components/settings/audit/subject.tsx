import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import { Skeleton } from '@/components/ui/skeleton';
import { api } from '@/lib/console/api';
import { isApiError } from '@/lib/console/errors';

interface Kind {
  /** Followed by the id, it is the address of the page. */
  path: string;
  readName: (id: string) => Promise<string>;
}

/** By the prefix of their ids. */
const KINDS = new Map<string, Kind>([
  ['tool', { path: '/tools/', readName: async (id) => (await api.tools.get({ id })).displayName }],
  ['agent', { path: '/agents?id=', readName: async (id) => (await api.agents.get({ id })).name }],
  ['model', { path: '/models?id=', readName: async (id) => (await api.models.get({ id })).name }],
  ['inbox', { path: '/inboxes/', readName: async (id) => (await api.inboxes.get({ id })).name }],
  ['contact', { path: '/contacts/', readName: async (id) => (await api.contacts.get({ id })).name }],
]);

const kindOf = (id: string): Kind | undefined => KINDS.get(/^([a-z]+)_[\da-z]{20,}$/.exec(id)?.[1] ?? '');

interface SubjectProps {
  id: string;
  /** What it was called at the time. The trail keeps no contact's name, so that erasing leaves none. */
  name?: string;
  /** Leads to its page, while it exists. */
  linked?: boolean;
}

/** What an id in the trail stands for. Anything that has no name shows as it is. */
export function Subject({ id, name, linked }: SubjectProps): ReactNode {
  const t = useTranslations('contacts');
  const kind = kindOf(id);
  const current = useQuery({
    queryKey: ['name', id],
    queryFn: () => kind?.readName(id) ?? id,
    enabled: !!kind && (!name || !!linked),
  });
  const shown = name ?? current.data;
  if (linked && kind && current.isSuccess)
    return (
      <Link href={kind.path + id} className="link">
        {shown}
      </Link>
    );
  if (shown) return shown;
  if (kind && current.isPending) return <Skeleton className="inline-block h-3 w-28" />;
  if (id.startsWith('contact_') && isApiError(current.error, 'NOT_FOUND')) return t('erased');
  return <code className="text-xs">{id}</code>;
}
