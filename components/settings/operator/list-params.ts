import { listParams } from '@/lib/console/list-params';

export const operatorList = listParams({ sorts: ['createdAt'], filters: {} });
