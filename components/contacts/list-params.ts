import { parseAsStringLiteral } from 'nuqs/server';
import { listParams } from '@/lib/console/list-params';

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
