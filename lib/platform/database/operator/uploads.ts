import { X509Certificate } from 'node:crypto';
import type { TrustException } from '../../http/trust';
import type { Connection } from './types';

export interface Upload {
  id: string;
  sha256: string;
}

const BATCH_ROWS = 1000;
/** Whole, and not waiting to be swept away. */
const KEPT = `SELECT id, sha256 FROM "Attachment"
  WHERE sha256 <> '' AND "organizationId" IS NOT NULL AND ("conversationId" IS NOT NULL OR "sentAt" IS NULL)`;

export async function* listUploads({ query }: Connection): AsyncGenerator<Upload> {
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

/** The object storage may be trusted only by one of these. */
export async function trustExceptions({ query }: Pick<Connection, 'query'>): Promise<TrustException[]> {
  const rows = await query<Omit<TrustException, 'certificate'> & { certificate: string }>(
    'SELECT id, hostname, "toolId", trust, certificate FROM "CertificateException"',
  );
  return rows.map((row) => ({ ...row, certificate: new X509Certificate(row.certificate) }));
}
