import { parseAsStringLiteral } from 'nuqs/server';
import { listParams } from '@/lib/console/list-params';
import type { RegistryEntry } from '@/lib/features/registry/schemas';

export const AUTH_TYPES = ['oauth', 'service_account', 'none'] as const satisfies RegistryEntry['authType'][];

export const registryList = listParams({
  sorts: ['createdAt', 'name'],
  filters: { authType: parseAsStringLiteral(AUTH_TYPES) },
});
