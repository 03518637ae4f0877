import type { Tool } from '@/lib/features/tools/schemas';

export type ShownStatus = Tool['status'] | 'per_contact' | 'per_member';

/** When each person connects for themselves, a server that refuses strangers is working as it should. */
export function shownStatus({ status, authSubject }: Pick<Tool, 'status' | 'authSubject'>): ShownStatus {
  return status === 'needs_authorization' && authSubject !== 'shared' ? `per_${authSubject}` : status;
}

/** Until a catalog has been read with nobody's own access, only the allowlist can tell. Null stands for all. */
export function enabledCountOf({
  serverToolCount,
  enabledCount,
  allowsAll,
  mcpAllowedTools,
}: Tool): number | null {
  if (serverToolCount > 0) return enabledCount;
  return allowsAll ? null : (mcpAllowedTools?.length ?? 0);
}
