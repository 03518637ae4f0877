import { createHash } from 'node:crypto';
import type { CardResource } from '@/lib/mcp/types';
import type { Database } from '@/lib/platform/database/client';
import type { Card } from '../schemas';

/** Covers the moment between storing a card and storing the message that shows it. */
const GRACE_MS = 10 * 60_000;

/** Stores the HTML once per content hash, so that a message keeps the card that it was shown with. */
export async function storeCard(
  db: Database,
  organizationId: string,
  { html, ...card }: CardResource,
): Promise<Card> {
  if (html === null) return { ...card, hash: null };
  const key = { organizationId, hash: createHash('sha256').update(html).digest('hex') };
  const where = { organizationId_hash: key };
  const known = await db.cardDocument.findUnique({ where, select: { usedAt: true } });
  if (!known || Date.now() - known.usedAt.getTime() > GRACE_MS / 2) {
    // With something to update, this is one statement, which two calls may run at once.
    await db.cardDocument.upsert({
      where,
      create: { ...key, html },
      update: { usedAt: new Date() },
      select: { hash: true },
    });
  }
  return { ...card, hash: key.hash };
}

/** HTML may hold personal data, so it goes soon after the last conversation that showed it. */
export async function deleteUnusedCards(db: Database, now: number = Date.now()): Promise<void> {
  await db.cardDocument.deleteMany({
    where: { usedAt: { lt: new Date(now - GRACE_MS) }, parts: { none: {} } },
  });
}
