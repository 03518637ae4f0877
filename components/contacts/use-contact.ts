import { skipToken, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useViewer } from '@/components/console/viewer';
import { queries } from '@/lib/console/api';
import type { Contact } from '@/lib/features/contacts/schemas';

/** Only admins may read contacts, so for anyone else this stays without data. */
export function useContact(id: string | null): UseQueryResult<Contact, unknown> {
  const isAdmin = useViewer().can('admin');
  return useQuery(queries.contacts.get.queryOptions({ input: id && isAdmin ? { id } : skipToken }));
}
