import type { Inbox } from '../inboxes/schemas';
import type { Runtime } from '../runtime';

const select = {
  id: true,
  name: true,
  agentId: true,
  isActive: true,
  allowedOrigins: true,
  allowsAnonymous: true,
  greeting: true,
  primaryColor: true,
} as const;

/** What anyone may know who has an inbox's id, which stands in the source of its sites. */
export type PublicInbox = Pick<Inbox, keyof typeof select>;

export async function publicInbox({ db }: Runtime, id: string): Promise<PublicInbox | null> {
  const row = await db.inbox.findUnique({ where: { id }, select });
  return row && { ...row, allowedOrigins: row.allowedOrigins as string[] };
}
