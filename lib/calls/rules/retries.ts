import type { McpFailure } from '@/lib/mcp/failure';

const RETRY_DELAYS_MS = [1000, 2000, 4000];

/** How long to wait before sending again, or null to give up. */
export function retryDelay(failure: McpFailure, safeToResend: boolean, retryCount: number): number | null {
  if (!failure.isTransient || (failure.facts.mayHaveRun && !safeToResend)) return null;
  return RETRY_DELAYS_MS[retryCount] ?? null;
}
