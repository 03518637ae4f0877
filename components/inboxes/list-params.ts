import { listParams } from '@/lib/console/list-params';

export const inboxList = listParams({ sorts: ['name', 'createdAt'], filters: {} });
