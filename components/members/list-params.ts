import { listParams } from '@/lib/console/list-params';

export const memberList = listParams({ sorts: ['createdAt'], filters: {} });
export const INVITATIONS_INPUT = { pageSize: 100 };
