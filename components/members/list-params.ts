import { everyPage, type Queries, type WholeList } from '@/lib/console/every-page';
import { listParams } from '@/lib/console/list-params';
import type { Invitation } from '@/lib/features/members/schemas';

export const memberList = listParams({ sorts: ['createdAt'], filters: {} });

export const allInvitations = ({ invitations }: Queries): WholeList<Invitation> =>
  everyPage('invitations', (paging) => invitations.list.call(paging));
