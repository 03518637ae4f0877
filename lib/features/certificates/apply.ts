import { X509Certificate } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Runtime } from '../runtime';

const RETRY_MS = 500;

/** The latest reading of each client, so that a slow one never replaces a newer. */
const readings = new WeakMap<Runtime['http'], Promise<unknown>>();

/** Hands the stored exceptions to the guarded client: at start, and after each change. */
export function applyCertificateExceptions({ db, http }: Pick<Runtime, 'db' | 'http'>): Promise<void> {
  const apply = async (): Promise<void> => {
    const rows = await db.certificateException.findMany({ orderBy: { id: 'asc' } });
    await http.setExceptions(
      rows.map((row) => ({ ...row, certificate: new X509Certificate(row.certificate) })),
    );
  };
  const applied = readings.get(http)?.then(apply, apply) ?? apply();
  readings.set(http, applied);
  return applied;
}

/** Applies them now, and whenever another replica may have changed them. Answers the way to stop. */
export async function followCertificateExceptions(
  runtime: Pick<Runtime, 'db' | 'http' | 'changes'>,
): Promise<() => void> {
  let isFollowing = true;
  let isOutdated = false;
  let isReading = false;
  async function catchUp(): Promise<void> {
    isOutdated = true;
    if (isReading) return;
    isReading = true;
    while (isOutdated && isFollowing) {
      isOutdated = false;
      await applyCertificateExceptions(runtime).catch(() => {
        isOutdated = true;
        return sleep(RETRY_MS, undefined, { ref: false });
      });
    }
    isReading = false;
  }
  runtime.changes.on('certificateException', () => void catchUp()).on('reset', () => void catchUp());
  await applyCertificateExceptions(runtime);
  return () => void (isFollowing = false);
}
