import type { Transaction } from '@/lib/platform/database/client';
import { PatchbayError } from '@/lib/platform/errors';
import { formatBytes } from '@/lib/platform/limits';

const MB = 1024 * 1024;
const DAY_SECONDS = 24 * 60 * 60;

interface Quota {
  /** Whose uploads it limits, by the start of their id. */
  of: 'visitor_' | 'contact_';
  /** Counts the uploads of all of them together. A new visitor costs nothing to become. */
  isShared?: boolean;
  files: number;
  bytes: number;
}

/** What people outside the organization may store in a day. */
const QUOTAS: Quota[] = [
  { of: 'visitor_', files: 20, bytes: 50 * MB },
  { of: 'visitor_', isShared: true, files: 2000, bytes: 1024 * MB },
  { of: 'contact_', files: 200, bytes: 500 * MB },
];

/** Call it in the transaction that adds the upload's row, so that uploads side by side count each other. */
export async function checkQuotas(
  tx: Transaction,
  {
    organizationId,
    uploaderId,
    sizeBytes,
  }: { organizationId: string; uploaderId: string; sizeBytes: number },
): Promise<void> {
  const since = Date.now() - DAY_SECONDS * 1000;
  for (const { of, isShared, files, bytes } of QUOTAS.filter((quota) => uploaderId.startsWith(quota.of))) {
    const {
      _count: count,
      _sum: sum,
      _min: oldest,
    } = await tx.attachment.aggregate({
      where: {
        organizationId,
        uploaderId: isShared ? { startsWith: of } : uploaderId,
        createdAt: { gt: new Date(since) },
      },
      _count: true,
      _sum: { sizeBytes: true },
      _min: { createdAt: true },
    });
    if (count < files && (sum.sizeBytes ?? 0) + sizeBytes <= bytes) continue;
    const message = isShared
      ? 'This chat has taken as many files from visitors as it does in a day. Sign in, or try again later.'
      : `You can upload ${files} files or ${formatBytes(bytes)} a day. Try again later.`;
    const retryAfterSeconds = Math.ceil(((oldest.createdAt?.getTime() ?? Date.now()) - since) / 1000);
    throw new PatchbayError('TOO_MANY_REQUESTS', message, { retryAfterSeconds });
  }
}
