import { parseAsStringLiteral } from 'nuqs/server';
import { everyPage, type Queries, type WholeList } from '@/lib/console/every-page';
import { listParams } from '@/lib/console/list-params';
import type { Credential } from '@/lib/features/contacts/schemas';

export const KINDS = ['identified', 'anonymous'] as const;

export const contactList = listParams({
  sorts: ['createdAt', 'name'],
  filters: { kind: parseAsStringLiteral(KINDS) },
});

export function conversationsInput(
  contactId: string,
  page = 1,
): { contactId: string; page: number; pageSize: number } {
  return { contactId, page, pageSize: 8 };
}

/** A contact has one for each tool at most. */
export const credentialsOf = ({ credentials }: Queries, id: string): WholeList<Credential & { id: string }> =>
  everyPage(`credentials of ${id}`, async (paging) => {
    const { count, results } = await credentials.list.call({ id, ...paging });
    return { count, results: results.map((credential) => ({ ...credential, id: credential.toolId })) };
  });
