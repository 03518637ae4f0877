import { X509Certificate } from 'node:crypto';
import type { Runtime } from '../runtime';

/** Hands the stored exceptions to the guarded client: at start, and after each change. */
export async function applyCertificateExceptions({ db, http }: Pick<Runtime, 'db' | 'http'>): Promise<void> {
  const rows = await db.certificateException.findMany({ orderBy: { id: 'asc' } });
  await http.setExceptions(
    rows.map((row) => ({ ...row, certificate: new X509Certificate(row.certificate) })),
  );
}
