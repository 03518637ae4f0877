import { parseAsString } from 'nuqs/server';
import { parseAsMoment } from '@/components/executions/list-params';
import { listParams } from '@/lib/console/list-params';

export const auditList = listParams({
  sorts: ['createdAt'],
  filters: {
    action: parseAsString,
    actorId: parseAsString,
    targetId: parseAsString,
    from: parseAsMoment,
    to: parseAsMoment,
  },
});
