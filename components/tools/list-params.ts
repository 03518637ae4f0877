import { parseAsStringLiteral } from 'nuqs/server';
import { listParams } from '@/lib/console/list-params';
import type { Tool } from '@/lib/features/tools/schemas';

export const STATUSES = [
  'connected',
  'unreachable',
  'needs_authorization',
  'inactive',
] as const satisfies Tool['status'][];

export const toolList = listParams({
  sorts: ['createdAt', 'displayName', 'status', 'enabledCount'],
  filters: { status: parseAsStringLiteral(STATUSES) },
});
