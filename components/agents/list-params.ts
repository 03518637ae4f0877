import { listParams } from '@/lib/console/list-params';

export const agentList = listParams({ sorts: ['updatedAt', 'name'], filters: {} });

/** As many rows as one request gives. */
export const ALL_CHOICES = { pageSize: 100 };
