import type { Transaction } from '@/lib/platform/database/client';
import type { Prisma } from '@/lib/platform/database/generated/client';
import { newId } from '@/lib/platform/ids';
import { addressOf, type StoredCall, type StoredMessage, type StoredPart } from './parts';

type MessageQuery = Pick<Prisma.MessageFindManyArgs, 'where' | 'take'>;

/** In the order of the conversation. A negative `take` counts from its end. */
export async function findMessages(db: Transaction, query: MessageQuery): Promise<StoredMessage[]> {
  const rows = await db.message.findMany({
    ...query,
    orderBy: { position: 'asc' },
    include: { parts: { orderBy: { position: 'asc' }, select: { data: true } } },
  });
  return rows.map((row) => ({
    ...row,
    createdAt: row.createdAt.toISOString(),
    parts: row.parts.map(({ data }) => data as unknown as StoredPart),
  }));
}

export async function findCall(
  db: Transaction,
  conversationId: string,
  callId: string,
): Promise<StoredCall | null> {
  const row = await db.messagePart.findFirst({
    where: { ...addressOf(callId), message: { conversationId } },
  });
  const part = row?.data as StoredPart | undefined;
  return part?.type === 'call' ? part : null;
}

export async function savePart(
  db: Transaction,
  address: { organizationId: string; messageId: string; position: number },
  part: StoredPart,
): Promise<void> {
  const { messageId, position } = address;
  const data = part as unknown as Prisma.InputJsonObject;
  const cardHash = part.type === 'call' ? part.card?.hash : null;
  await db.messagePart.upsert({
    where: { messageId_position: { messageId, position } },
    create: { ...address, data, cardHash },
    update: { data, cardHash },
    select: { position: true },
  });
}

export async function insertMessage(
  tx: Transaction,
  fields: Omit<StoredMessage, 'id' | 'createdAt'>,
): Promise<StoredMessage> {
  const message = { ...fields, id: newId('msg'), createdAt: new Date().toISOString() };
  const { parts, ...row } = message;
  await tx.message.create({ data: row, select: { id: true } });
  for (const [position, part] of parts.entries()) {
    await savePart(tx, { organizationId: row.organizationId, messageId: row.id, position }, part);
  }
  return message;
}
