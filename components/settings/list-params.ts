import { listParams } from '@/lib/console/list-params';

export const apiKeyList = listParams({ sorts: ['createdAt'], filters: {} });
