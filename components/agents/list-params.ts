import { listParams } from '@/lib/console/list-params';

export const agentList = listParams({ sorts: ['updatedAt', 'name'], filters: {} });
