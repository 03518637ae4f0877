import { parseAsStringLiteral } from 'nuqs/server';
import { listParams } from '@/lib/console/list-params';
import { PROVIDERS } from './providers';

export const modelList = listParams({
  sorts: ['createdAt', 'name', 'provider'],
  filters: { provider: parseAsStringLiteral(PROVIDERS) },
});
