import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Runtime } from '@/lib/features/runtime';
import { PatchbayError } from '@/lib/platform/errors';

const digest = (text: string): Buffer => hash('sha256', text, 'buffer');

/** The figures span all organizations. The token opens nothing else, and works while the database is down. */
async function permit({ settings, keyHolders }: Runtime, authorization = ''): Promise<void> {
  const token = settings.PATCHBAY_METRICS_TOKEN;
  const given = /^(?:api-key|bearer)\s+(.+)$/i.exec(authorization)?.[1] ?? '';
  if (token && timingSafeEqual(digest(token), digest(given))) return;
  const holder = await keyHolders.findForGateway(authorization);
  if (holder?.isOperator) return;
  throw new PatchbayError(
    holder ? 'FORBIDDEN' : 'UNAUTHORIZED',
    'Metrics take PATCHBAY_METRICS_TOKEN or the key of the operator, as "Authorization: Bearer <key>".',
  );
}

export async function answerMetrics(
  runtime: Runtime,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  await permit(runtime, request.headers.authorization);
  const { contentType, text } = await runtime.metrics.scrape();
  response.writeHead(200, { 'content-type': contentType, 'cache-control': 'no-store' }).end(text);
}
