import { createHash } from 'node:crypto';
import type { CardResource } from '@/lib/mcp/types';
import type { Database } from '@/lib/platform/database/client';
import type { Card } from '../schemas';

/** Stores the HTML once per content hash, so that a message keeps the card that it was shown with. */
export async function storeCard(
  db: Database,
  organizationId: string,
  { html, ...card }: CardResource,
): Promise<Card> {
  if (html === null) return { ...card, hash: null };
  const key = { organizationId, hash: createHash('sha256').update(html).digest('hex') };
  const where = { organizationId_hash: key };
  const select = { hash: true };
  if (!(await db.cardDocument.findUnique({ where, select }))) {
    // With something to update, this is one statement, which two calls may run at once.
    await db.cardDocument.upsert({ where, create: { ...key, html }, update: { hash: key.hash }, select });
  }
  return { ...card, hash: key.hash };
}
