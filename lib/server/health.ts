import type { ServerResponse } from 'node:http';
import { REST_PREFIX, sendError, sendJson } from '@/lib/api/rest';
import type { Runtime } from '@/lib/features/runtime';
import { GATEWAY_PREFIX } from '@/lib/gateway/gateway';
import { printError, Responder } from '@/lib/gateway/responder';
import { refusal } from '@/lib/gateway/rpc-error';
import { outageError } from '@/lib/platform/outage';
import type { Handler } from './dispatch';
import { protect } from './security-headers';
import { StorageWatch } from './storage-watch';

const HEALTH_PATH = /^\/healthz\/?(\?|$)/;

/** Answers `/healthz`. While the database hangs, it also refuses at once what would only wait for it. */
export function withHealth(
  runtime: Runtime,
  dispatch: Handler,
  { ready, stopping }: { ready: Promise<unknown>; stopping: AbortSignal },
): Handler {
  const watch = new StorageWatch(runtime, stopping);

  async function answerHealth(response: ServerResponse): Promise<void> {
    protect(runtime, response);
    await ready;
    if (stopping.aborted) return sendJson(response, 503, { status: 'stopping' });
    const cause = watch.isHanging ? 'unreachable' : await watch.check({ writing: true });
    if (cause) sendJson(response, 503, { status: 'storage_unavailable', cause });
    else sendJson(response, 200, { status: 'ok' });
  }

  return async (request, response) => {
    const { url = '/' } = request;
    if (HEALTH_PATH.test(url)) return answerHealth(response);
    const isGateway = url.startsWith(GATEWAY_PREFIX);
    if (!watch.isHanging || !(isGateway || url.startsWith(`${REST_PREFIX}/`)))
      return dispatch(request, response);

    const error = outageError('unreachable', 'not_sent');
    request.resume();
    protect(runtime, response);
    response.setHeader('retry-after', '1');
    if (isGateway)
      new Responder(response, false).finish(printError(null, refusal(503, error.message, error.data)));
    else sendError(response, error);
  };
}
