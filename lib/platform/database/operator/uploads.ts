import type { Connection } from './types';

export interface Upload {
  id: string;
  sha256: string;
}

const BATCH_ROWS = 1000;
/** Whole, and not waiting to be swept away. */
const KEPT = `SELECT id, sha256 FROM "Attachment"
  WHERE sha256 <> '' AND "organizationId" IS NOT NULL AND ("conversationId" IS NOT NULL OR "sentAt" IS NULL)`;

export async function* listUploads({ query, tableNames }: Connection): AsyncGenerator<Upload> {
  if (!(await tableNames()).includes('Attachment')) return;
  for (let after: string | undefined = ''; after !== undefined;) {
    const uploads: Upload[] = await query(`${KEPT} AND id > ? ORDER BY id LIMIT ${BATCH_ROWS}`, [after]);
    yield* uploads;
    after = uploads.at(-1)?.id;
  }
}

export async function hasUpload({ query }: Connection, id: string): Promise<boolean> {
  return (await query(`${KEPT} AND id = ?`, [id])).length > 0;
}

export async function deleteUpload({ query }: Pick<Connection, 'query'>, id: string): Promise<void> {
  await query('DELETE FROM "Attachment" WHERE id = ?', [id]);
}
