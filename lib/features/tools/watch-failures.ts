import { setTimeout as sleep } from 'node:timers/promises';
import type { ToolTarget } from '@/lib/calls/types';
import type { FailureKind, McpFailure } from '@/lib/mcp/failure';
import type { Runtime } from '../runtime';
import { checkTool } from './health';

const SERVER_IS_THERE: FailureKind[] = ['application', 'cancelled', 'too_large', 'overran'];
const SERVER_IS_GONE: FailureKind[] = ['not_allowed', 'dns', 'connect', 'tls', 'not_http'];
const PROXY_FINDS_NONE = [502, 503];
const QUIET_MS = 30_000;
/** Before each check. A longer outage is left to the regular checks. */
const PAUSES_MS = [QUIET_MS, QUIET_MS, 2 * QUIET_MS, 4 * QUIET_MS];

/** Unlike a slow server tool or one contact's bad key, this is the same for every caller. */
function isOutage({ kind, facts }: McpFailure): boolean {
  return SERVER_IS_GONE.includes(kind) || PROXY_FINDS_NONE.includes(facts.status ?? 0);
}

async function markUnreachable(
  { db, targets }: Runtime,
  target: ToolTarget,
  lastError: string,
): Promise<void> {
  const { id, organizationId } = target;
  // A call that began before a save says nothing about the new settings.
  if ((await targets.get(organizationId, id)) !== target) return;
  await db.tool.updateMany({
    where: { id, organizationId, isActive: true },
    data: { status: 'unreachable', lastError, checkedAt: new Date() },
  });
}

async function checkUntilBack(runtime: Runtime, target: ToolTarget, signal: AbortSignal): Promise<void> {
  const { id, organizationId } = target;
  for (const pause of PAUSES_MS) {
    await sleep(pause, undefined, { signal });
    const where = { id, organizationId, isActive: true };
    if ((await runtime.db.tool.count({ where })) === 0) return;
    await checkTool(runtime, target);
    if ((await runtime.db.tool.count({ where: { ...where, status: 'unreachable' } })) === 0) return;
  }
}

/**
 * Keeps a tool's status in step with its failed calls. An outage shows at once, and any other failure is put
 * to a listing. However many calls fail, that is one write and one listing in 30 seconds at most.
 */
export function watchFailures(runtime: Runtime, signal: AbortSignal): void {
  const followed = new Map<string, { markedAt: number }>();
  const report = (err: unknown): unknown =>
    signal.aborted || runtime.log.error({ err }, 'Checking a tool failed');

  runtime.calls.events.on('callFailed', (target, failure, error) => {
    if (signal.aborted || SERVER_IS_THERE.includes(failure.kind)) return;
    const watch = followed.get(target.id) ?? { markedAt: 0 };
    if (!followed.has(target.id)) {
      followed.set(target.id, watch);
      void checkUntilBack(runtime, target, signal)
        .catch(report)
        .finally(() => followed.delete(target.id));
    }
    if (!isOutage(failure) || Date.now() - watch.markedAt < QUIET_MS) return;
    watch.markedAt = Date.now();
    markUnreachable(runtime, target, error).catch(report);
  });
}
