import { listParams } from '@/lib/console/list-params';

export const agentList = listParams({ sorts: ['updatedAt', 'name'], filters: {} });

/** As many models, tools or agents as one request gives, to choose from. */
export const ALL_CHOICES = { pageSize: 100 };
