import { request as send } from 'node:http';
import { listenOnLoopback } from './loopback';

/** A plain load balancer: each request goes to the next of `targets`, which may be changed while it runs. */
export async function startBalancer() {
  const targets: string[] = [];
  /** How many requests each target was sent. */
  const counts = new Map<string, number>();
  let turn = 0;
  const listener = await listenOnLoopback((request, response) => {
    const target = targets[turn++ % targets.length];
    if (!target) return response.writeHead(503).end();
    counts.set(target, (counts.get(target) ?? 0) + 1);
    const { method, url: path, headers } = request;
    const forwarded = send(target, { method, path, headers, agent: false }, (answer) => {
      const { connection: _own, ...answered } = answer.headers;
      response.writeHead(answer.statusCode!, answered).flushHeaders();
      answer.on('error', () => response.destroy()).pipe(response);
    });
    forwarded.on('error', () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
    response.once('close', () => forwarded.destroy());
    return request.pipe(forwarded);
  });
  return { url: `http://localhost:${listener.port}`, targets, counts, close: listener.close };
}
