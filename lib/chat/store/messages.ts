import type { Transaction } from '@/lib/platform/database/client';
import type { Prisma } from '@/lib/platform/database/generated/client';
import { newId } from '@/lib/platform/ids';
import { addressOf, type StoredCall, type StoredMessage, type StoredPart } from './parts';

type MessageQuery = Pick<Prisma.MessageFindManyArgs, 'where' | 'take'>;

/** In the order of the conversation. A negative `take` counts from its end. Calls come without their traces. */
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
    select: { data: true },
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
  // A trace has a column of its own, so that reading a conversation need not parse it.
  const { headers, wire, ...rest } = part as StoredCall;
  const data = rest as unknown as Prisma.InputJsonObject;
  const trace = wire && { headers, wire };
  const cardHash = part.type === 'call' ? part.card?.hash : null;
  await db.messagePart.upsert({
    where: { messageId_position: { messageId, position } },
    create: { ...address, data, trace, cardHash },
    update: { data, trace, cardHash },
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
